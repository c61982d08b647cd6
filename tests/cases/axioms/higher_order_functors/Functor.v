Require Import Demo.Base.

Module Type TRANSFORMER (X : FACT). Axiom fact : 1 = 1. End TRANSFORMER.
Module Relay (X : FACT). Lemma fact : 1 = 1. Proof. exact X.fact. Qed. End Relay.
Module Ignore (X : FACT). Lemma fact : 1 = 1. Proof. exact second. Qed. End Ignore.

Module Apply (T : TRANSFORMER) (X : FACT).
  Module Inner := T X.
  Lemma fact : 1 = 1. Proof. exact Inner.fact. Qed.
End Apply.

Module Outer (X : FACT).
  Module Nested (Y : FACT) : FACT.
    Lemma fact : 1 = 1. Proof. exact (eq_trans X.fact Y.fact). Qed.
  End Nested.
End Outer.

Module Type FACTORY. Declare Module Make (X : FACT) : FACT. End FACTORY.
Module Factory : FACTORY.
  Axiom hidden : 1 = 1.
  Module Make (X : FACT).
    Lemma fact : 1 = 1. Proof. exact (eq_trans hidden X.fact). Qed.
  End Make.
End Factory.
