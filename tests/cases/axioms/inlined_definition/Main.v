Require Import Demo.Functor.

Module Applied := Use Looping.
Module Included. Include Use Looping. End Included.
