Require Import Demo.Base.

Module Left (X : FACT) (Y : FACT) : FACT.
  Lemma fact : 1 = 1. Proof. exact X.fact. Qed.
  Lemma unused : 1 = 1. Proof. exact Y.fact. Qed.
End Left.

Module Renamed := Left.
Module WithFirst := Left First.
Module Right (X : FACT) (Y : FACT) := Left Y X.
Module Partial (X : FACT) := Right X.
Module Identity (X : FACT) : FACT := X.
