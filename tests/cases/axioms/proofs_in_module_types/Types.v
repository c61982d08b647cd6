Require Import Demo.Base.

Module Type LAWS (X : FACT).
  Lemma derived : 1 = 1. Proof. exact X.fact. Qed.
  Lemma solid : 2 = 2. Proof. reflexivity. Qed.
End LAWS.

Module Type ALL := FACT <+ LAWS.
Module Type NESTED. Declare Module Part : FACT. Axiom own : 2 = 2. End NESTED.
