Module Type SOURCE. Parameter Inline produce : nat -> False. End SOURCE.

Module Use (X : SOURCE).
  Definition result : False := X.produce 1.
End Use.

Module Looping.
  #[bypass_check(guard)]
  Fixpoint produce (n : nat) : False := produce n.
End Looping.
