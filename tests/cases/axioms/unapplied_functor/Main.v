Require Import Demo.Base.

Module Type MAKER (X : FACT). Axiom made : 1 = 1. End MAKER.

Module Never (X : FACT) (M : MAKER).
  Module Made := M X.
  Lemma given : 1 = 1. Proof. exact (eq_trans X.fact Made.made). Qed.
  Lemma global : 1 = 1. Proof. exact first. Qed.
  Lemma hole : 1 = 2. Admitted.
  Lemma above_hole : 2 = 1. Proof. symmetry. exact hole. Qed.
End Never.
