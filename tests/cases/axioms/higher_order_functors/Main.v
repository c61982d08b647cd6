Require Import Demo.Base Demo.Functor.

Module A := Apply Relay First.
Module B := Apply Relay Proved.
Module C := Apply Ignore First.
Module Half := Outer First.
Module D := Half.Nested Second.
Module E := Half.Nested Proved.
Module F := Factory.Make Second.
Module Shop := Factory.
Module G := Shop.Make Proved.
Module H := Apply Half.Nested Proved.
