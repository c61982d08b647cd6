Require Import Demo.Base.

Module Inner (X : FACT).
  Section Work.
    Let shortcut := X.fact.
    Variable n : nat.
    Lemma fact : 1 = 1. Proof. exact shortcut. Qed.
    Lemma independent : n = n. Proof. reflexivity. Qed.
  End Work.
  Lemma abstracted : 1 = 1. Proof. abstract exact X.fact. Qed.
  Definition exposed : 1 = 1. Proof. abstract exact X.fact. Defined.
End Inner.

Module Outer (Y : FACT). Include Inner Y. End Outer.
