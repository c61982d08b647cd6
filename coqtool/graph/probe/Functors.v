Module Type FACT. Axiom fact : 1 = 1. End FACT.
Axiom trusted : 1 = 1.
Module Proved. Lemma fact : 1 = 1. Proof. reflexivity. Qed. End Proved.
Module Assumed. Lemma fact : 1 = 1. Proof. exact trusted. Qed. End Assumed.

Module Relay (X : FACT) : FACT.
  Section Inside.
    Let given := X.fact.
    Lemma fact : 1 = 1. Proof. exact given. Qed.
  End Inside.
End Relay.
Module Twice (X : FACT) := Relay X.

Module Unchecked.
  #[bypass_check(guard)] Fixpoint spin (n : nat) : False := spin n.
  #[bypass_check(positivity)] Inductive liar := lie (_ : liar -> False).
  #[bypass_check(universes)] Definition tiny : Set := Set.
End Unchecked.

Module Type SOURCE. Parameter Inline spin : nat -> False. End SOURCE.
Module Use (X : SOURCE). Definition absurd := X.spin 0. End Use.
