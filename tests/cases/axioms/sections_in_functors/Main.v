Require Import Demo.Base Demo.Functor.

Module Good := Outer Proved.
Module Bad. Include Outer First. End Bad.
