Require Import Probe.Functors.

Module Good := Twice Proved.
Module Bad := Twice Assumed.
Module Copy. Include Unchecked. End Copy.
Module Inlined. Include Use Unchecked. End Inlined.

Set Primitive Projections.
Axiom payload : Set.
Record parcel := { weight : nat; contents : payload }.
Definition projected (p : parcel) := p.(weight).

Set Definitional UIP.
Inductive same (a : nat) : nat -> SProp := itself : same a a.
Unset Definitional UIP.

Lemma hole : False. Admitted.
Definition in_branch (b : bool) : False := match b with true => hole | false => hole end.
