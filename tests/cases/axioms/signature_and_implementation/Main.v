Axiom in_signature : nat.
Axiom in_implementation : nat.
Definition ignore (_ : nat) : Prop := True.

Module Type SHOWN.
  Definition goal := ignore in_signature.
  Axiom proof : True.
  Inductive box := pack (_ : ignore 0).
End SHOWN.

Module Sealed : SHOWN.
  Definition goal := True.
  Lemma proof : ignore in_implementation. Proof. exact I. Qed.
  Inductive box := pack (_ : ignore in_implementation).
End Sealed.

Module Type INNER. Axiom fact : 1 = 1. End INNER.
Module Type OUTER. Declare Module Inner : INNER. Axiom clean : 2 = 2. End OUTER.

Module Twice : OUTER.
  Module Secret : INNER.
    Axiom deep : 1 = 1.
    Definition fact := deep.
  End Secret.
  Module Inner : INNER := Secret.
  Lemma clean : 2 = 2. Proof. reflexivity. Qed.
End Twice.
