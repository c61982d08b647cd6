(** * Holding almost everywhere

    - [almost mu Q]: [Q] holds outside a measurable set of measure 0.
    - [almostR2 mu Rel f g]: [Rel (f w) (g w)] for almost every [w].

    [almost mu] is a filter, so the tactic [pointwise] reasons under it. *)

From Coq Require Export RelationClasses.
From StochApprox Require Export ProbSpace.
From StochApprox Require Import Options.

Section Almost.
  Context {T : Type} {F : SigmaAlgebra T} (mu : Measure F).
  Implicit Types Q : T -> Prop.

  (** [Q] holds almost everywhere.  [Q] itself need not be measurable.  For a
      probability, [almost_iff_probability_one] gives the other usual form. *)
  Definition almost Q : Prop :=
    exists N, sa_sigma F N /\ mu N = 0 /\ forall w, ~ N w -> Q w.

  (** What holds everywhere holds almost everywhere. *)
  Theorem all_almost Q : (forall w, Q w) -> almost Q.
  Proof. intros HQ. exists (fun _ => False). auto using sa_const, measure_False. Qed.

  (** An implication that holds almost everywhere can be applied. *)
  Theorem almost_impl Q Q' : almost (fun w => Q w -> Q' w) -> almost Q -> almost Q'.
  Proof.
    intros (N & HN & HN0 & Himp) (M & HM & HM0 & HQ). exists (fun w => N w \/ M w).
    split; [measurable |]. split; [now apply measure_union_null |].
    intros w Hw. apply Himp; [| apply HQ]; tauto.
  Qed.

  #[global] Instance almost_filter : Filter almost.
  Proof.
    split.
    - now apply all_almost.
    - intros Q Q' HQ. apply almost_impl. revert HQ. apply almost_impl, all_almost. tauto.
    - intros Q Q' Himp. now apply almost_impl, all_almost.
  Qed.

  Lemma almost_iff_null Q : sa_sigma F Q -> almost Q <-> mu (fun w => ~ Q w) = 0.
  Proof.
    intros HQ. split.
    - intros (N & HN & HN0 & Hout). apply (measure_null_sub mu _ N); [measurable | easy | | easy].
      intros w Hw. apply NNPP. auto.
    - intros Hnull. exists (fun w => ~ Q w). split; [measurable |].
      split; [easy | intros w; apply NNPP].
  Qed.

  Lemma almost_not (N : pre_event T) : sa_sigma F N -> mu N = 0 -> almost (fun w => ~ N w).
  Proof. intros HN Hnull. now exists N. Qed.

  (** Countably many properties that each hold almost everywhere hold together.
      Their measurability replaces the axiom of countable choice. *)
  Theorem almost_forall (Q : nat -> T -> Prop) :
    (forall n, sa_sigma F (Q n)) -> (forall n, almost (Q n)) -> almost (fun w => forall n, Q n w).
  Proof.
    intros HQ Halmost. exists (fun w => exists n, ~ Q n w). split; [measurable |]. split.
    - apply measure_countable_union_null; [measurable |]. intros n. now apply almost_iff_null.
    - intros w. apply not_ex_not_all.
  Qed.

  (** ** Relations *)

  Context {V : Type} (Rel : V -> V -> Prop).

  (** The values of [f] and [g] are related almost everywhere. *)
  Definition almostR2 (f g : T -> V) : Prop := almost (fun w => Rel (f w) (g w)).

  (** A preorder that holds almost everywhere is a preorder. *)
  #[global] Instance almostR2_preorder : PreOrder Rel -> PreOrder almostR2.
  Proof.
    intros [Hrefl Htrans]. unfold almostR2. split.
    - intros f. pointwise. intros w. apply Hrefl.
    - intros f g h Hfg Hgh. pointwise Hfg, Hgh. intros w. apply Htrans.
  Qed.

  (** An equivalence that holds almost everywhere is an equivalence. *)
  #[global] Instance almostR2_equivalence : Equivalence Rel -> Equivalence almostR2.
  Proof.
    intros Hequiv. split; [apply almostR2_preorder, _ | | apply almostR2_preorder, _].
    unfold almostR2. intros f g Hfg. pointwise Hfg. now intros w.
  Qed.
End Almost.

Lemma almost_not_ps {T} {F : SigmaAlgebra T} (P : ProbSpace F) (N : pre_event T) :
  sa_sigma F N -> ps_P P N = 0 -> almost P (fun w => ~ N w).
Proof. intros HN Hzero. apply almost_not; [easy |]. now rewrite ps_finite, Hzero. Qed.

(** On a probability space, [Q] holds almost surely exactly when it holds on an
    event of probability 1. *)
Theorem almost_iff_probability_one {T} {F : SigmaAlgebra T} (P : ProbSpace F) (Q : T -> Prop) :
  almost P Q <-> exists E : event F, ps_P P E = 1 /\ forall w, E w -> Q w.
Proof.
  split.
  - intros (N & HN & Hnull & HQ). exists (event_complement (Build_event _ F N HN)).
    split; [| exact HQ]. simpl. rewrite ps_complement by easy. unfold ps_P. rewrite Hnull.
    simpl. lra.
  - intros (E & Hone & HQ). apply (filter_imp E _ HQ), almost_iff_null; [measurable |].
    rewrite ps_finite, ps_complement, Hone by measurable. f_equal. lra.
Qed.
