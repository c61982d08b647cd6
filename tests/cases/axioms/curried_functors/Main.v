Require Import Demo.Base Demo.Functor.

Module A := Renamed Second First.
Module B := WithFirst Second.
Module C := Right First Second.
Module D := Partial First Proved.
Module E := Identity Second.
Module F := Left E D.
Module G := Identity D.
