Axiom a : nat.
Definition ignore (_ : nat) := nat.

Definition in_cast := (0 <: ignore a) + 0.
Definition in_binder_type := (fun _ : ignore a => 0) 0.
Definition in_let_value := let _ := a in 0.
Definition in_let_type := let x : ignore a := 0 in 0.
Definition in_scrutinee := match a with O => 0 | S _ => 1 end.
Definition in_branch (b : bool) := match b with true => 0 | false => a end.
Definition in_return (b : bool) : nat := match b return ignore a with true => 0 | false => 1 end.
Definition in_second_fixpoint :=
  fix even (n : nat) : nat := match n with O => 0 | S m => odd m end
  with odd (n : nat) : nat := match n with O => a | S m => even m end for even.
CoInductive stream := more (_ : nat) (_ : stream).
Definition in_cofixpoint := cofix loop := more a loop.
Polymorphic Definition identity@{u} (A : Type@{u}) (x : A) := x.
Polymorphic Lemma in_polymorphic@{u} (A : Type@{u}) : nat. Proof. exact (identity nat a). Qed.
Definition nowhere := identity nat 0.
