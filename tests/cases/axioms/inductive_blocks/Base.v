Axiom payload : Set.
Axiom index : nat.

Inductive tree := leaf | node (_ : forest)
with forest := nil | cons (_ : branch)
with branch := twig (_ : payload) (_ : tree).

Inductive indexed : index = index -> Prop := .
Inductive with_let (n := index) := make.

Module Origin.
  #[bypass_check(positivity)]
  Inductive liar := lie (_ : liar -> False).
  #[bypass_check(guard)]
  Fixpoint spin (n : nat) : False := spin n.
End Origin.

Module Type EMPTY. End EMPTY.
Module Maker (X : EMPTY).
  #[bypass_check(positivity)]
  Inductive liar := lie (_ : liar -> False).
End Maker.
