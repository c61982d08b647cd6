Require Import Demo.Base.

Module Alias := Origin.
Module Copy. Include Alias. End Copy.
Module Made := Maker Origin.

Definition a_leaf := leaf.
Definition only_matches (l : Copy.liar) := match l with Copy.lie _ => 0 end.
Definition through_alias := Alias.lie.
Definition copied_fixpoint := Copy.spin 0.
Definition through_functor := Made.lie.
