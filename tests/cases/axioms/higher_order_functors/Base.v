Module Type FACT. Axiom fact : 1 = 1. End FACT.

Axiom first : 1 = 1.
Axiom second : 1 = 1.

Module Proved. Lemma fact : 1 = 1. Proof. reflexivity. Qed. End Proved.
Module First. Lemma fact : 1 = 1. Proof. exact first. Qed. End First.
Module Second. Lemma fact : 1 = 1. Proof. exact second. Qed. End Second.
