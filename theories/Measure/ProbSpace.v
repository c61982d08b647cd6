(** * Probability spaces

    - [ProbSpace F]: a measure on [F] of total mass 1.  It coerces to [Measure F].
    - [ps_P P A]: the probability of [A], as a real.
    - [is_probability F p]: the real set function [p] obeys Kolmogorov's axioms.
    - [ProbSpace_of H]: the probability space of such a function. *)

From StochApprox Require Export Measure.
From StochApprox Require Import Options.

(** A probability measure on the σ-algebra [F]. *)
Record ProbSpace {T} (F : SigmaAlgebra T) : Type := {
  ps_measure :> Measure F;
  ps_total : ps_measure (fun _ => True) = 1;
}.
Arguments ps_measure {T F} _.
Arguments ps_total {T F} _.

(** The probability of a set, or of an [event]. *)
Definition ps_P {T} {F : SigmaAlgebra T} (P : ProbSpace F) (A : pre_event T) : R := real (P A).

(** Kolmogorov's axioms.  They constrain [p] on the sets of [F] alone. *)
Record is_probability {T} (F : SigmaAlgebra T) (p : pre_event T -> R) : Prop := {
  probability_one : p (fun _ => True) = 1;
  probability_nonneg A : sa_sigma F A -> 0 <= p A;
  probability_ext A B : sa_sigma F A -> (forall w, A w <-> B w) -> p A = p B;
  probability_additive (A : nat -> pre_event T) :
    (forall n, sa_sigma F (A n)) -> pairwise_disjoint A ->
    is_series (fun n => p (A n)) (p (fun w => exists n, A n w));
}.

(** ** Properties of probabilities *)

Section Properties.
  Context {T : Type} {F : SigmaAlgebra T} (P : ProbSpace F).
  Implicit Types A B : pre_event T.

  (** The measure of an event is finite, and is its probability. *)
  Lemma ps_finite A : sa_sigma F A -> P A = ps_P P A.
  Proof.
    intros HA. assert (Hle : (P A <= 1)%E).
    { rewrite <- (ps_total P). apply measure_le; [easy | measurable | easy]. }
    pose proof (measure_nonneg P A) as Hpos. unfold ps_P. now destruct (P A).
  Qed.

  Lemma ps_ext A B : (forall w, A w <-> B w) -> ps_P P A = ps_P P B.
  Proof. intros Hiff. unfold ps_P. now rewrite (measure_ext P A B). Qed.

  Lemma ps_one : ps_P P (fun _ => True) = 1.
  Proof. unfold ps_P. now rewrite ps_total. Qed.

  Lemma ps_pos A : 0 <= ps_P P A.
  Proof. pose proof (measure_nonneg P A) as Hpos. unfold ps_P. destruct (P A); simpl in *; lra. Qed.

  (** Probability is monotone. *)
  Theorem ps_le A B :
    sa_sigma F A -> sa_sigma F B -> (forall w, A w -> B w) -> ps_P P A <= ps_P P B.
  Proof. intros HA HB Hsub. generalize (measure_le P A B HA HB Hsub). now rewrite !ps_finite. Qed.

  Lemma ps_le_1 A : sa_sigma F A -> ps_P P A <= 1.
  Proof. intros HA. rewrite <- ps_one. apply ps_le; [easy | measurable | easy]. Qed.

  Lemma ps_split A B :
    sa_sigma F A -> sa_sigma F B ->
    ps_P P A = ps_P P (fun w => A w /\ B w) + ps_P P (fun w => A w /\ ~ B w).
  Proof.
    intros HA HB. generalize (measure_split P A B HA HB).
    rewrite !ps_finite by measurable. now intros [= ->].
  Qed.

  (** The probability of a complement. *)
  Theorem ps_complement A : sa_sigma F A -> ps_P P (fun w => ~ A w) = 1 - ps_P P A.
  Proof.
    intros HA. rewrite <- ps_one, (ps_split (fun _ => True) A) by measurable.
    rewrite (ps_ext (fun w => True /\ A w) A), (ps_ext (fun w => True /\ _) (fun w => ~ A w));
      [lra | tauto | tauto].
  Qed.

  (** The probability of a union of two events that need not be disjoint. *)
  Theorem ps_union A B :
    sa_sigma F A -> sa_sigma F B ->
    ps_P P (fun w => A w \/ B w) = ps_P P A + ps_P P B - ps_P P (fun w => A w /\ B w).
  Proof.
    intros HA HB. rewrite (ps_split (fun w => A w \/ B w) B), (ps_split A B) by measurable.
    rewrite (ps_ext (fun w => (A w \/ B w) /\ B w) B) by tauto.
    rewrite (ps_ext (fun w => (A w \/ B w) /\ ~ B w) (fun w => A w /\ ~ B w)) by tauto. lra.
  Qed.

  Lemma ps_zero_of_lim A (u : nat -> R) :
    is_lim_seq u 0 -> (forall n, ps_P P A <= u n) -> ps_P P A = 0.
  Proof.
    intros Hu Hle. apply Rle_antisym; [| apply ps_pos].
    exact (is_lim_seq_le _ u _ 0 Hle (is_lim_seq_const _) Hu).
  Qed.

  Section Sequence.
    Context (A : nat -> pre_event T) (HA : forall n, sa_sigma F (A n)).

    Let measures_finite : Rbar_series (fun n => P (A n)) = Rbar_series (fun n => ps_P P (A n)).
    Proof. apply Rbar_series_ext. intros n. now apply ps_finite. Qed.

    (** Countable additivity. *)
    Theorem ps_countable_disjoint_union :
      pairwise_disjoint A -> is_series (fun n => ps_P P (A n)) (ps_P P (fun w => exists n, A n w)).
    Proof.
      intros Hdisjoint. apply Rbar_series_Finite; [auto using ps_pos |].
      now rewrite <- measures_finite, <- ps_finite, measure_countable_additive by measurable.
    Qed.

    (** The union bound, for countably many events that need not be disjoint. *)
    Theorem ps_union_bound (s : R) :
      is_series (fun n => ps_P P (A n)) s -> ps_P P (fun w => exists n, A n w) <= s.
    Proof.
      intros Hs%Rbar_series_Finite; [| auto using ps_pos].
      generalize (measure_countable_subadditive P A HA).
      now rewrite measures_finite, Hs, ps_finite by measurable.
    Qed.

    (** Continuity from below. *)
    Theorem ps_increasing_union :
      (forall n w, A n w -> A (S n) w) ->
      is_lim_seq (fun n => ps_P P (A n)) (ps_P P (fun w => exists n, A n w)).
    Proof.
      intros Hinc. apply is_Rbar_lim_Finite, (is_Rbar_lim_ext (fun n => P (A n))).
      - pointwise. intros n. now apply ps_finite.
      - rewrite <- ps_finite, measure_increasing_union by measurable.
        apply is_Rbar_lim_increasing. intros n. apply measure_le; auto.
    Qed.
  End Sequence.

  (** Every probability space obeys Kolmogorov's axioms. *)
  Theorem ps_is_probability : is_probability F (ps_P P).
  Proof. split; auto using ps_one, ps_pos, ps_ext, ps_countable_disjoint_union. Qed.
End Properties.

#[export] Hint Resolve ps_pos : nonneg.

(** ** A probability space from Kolmogorov's axioms *)

Section Construction.
  Context {T : Type} {F : SigmaAlgebra T} {p : pre_event T -> R} (Hp : is_probability F p).

  Let mass (A : pre_event T) : Rbar := if decide (sa_sigma F A) then p A else 0.

  Local Lemma mass_measurable A : sa_sigma F A -> mass A = p A.
  Proof. intros HA. unfold mass. now destruct (decide _). Qed.

  (** Infinitely many copies of the empty set have a finite total probability. *)
  Lemma probability_False : p (fun _ => False) = 0.
  Proof.
    assert (Hlim : is_lim_seq (fun _ => p (fun _ => False)) 0).
    { apply ex_series_lim_0. eexists.
      apply (probability_additive F p Hp (fun _ _ => False)); [measurable | easy]. }
    apply is_lim_seq_unique in Hlim. rewrite Lim_seq_const in Hlim. now injection Hlim.
  Qed.

  (** The measure that is [p] on [F], and 0 on other sets. *)
  Definition Measure_of_probability : Measure F.
  Proof.
    refine {| measure_of := mass |}.
    - intros A B Hiff. unfold mass.
      destruct (decide (sa_sigma F A)) as [HA | HA], (decide (sa_sigma F B)) as [HB | HB].
      + f_equal. now apply Hp.
      + now apply (sa_ext A Hiff) in HA.
      + destruct HA. now apply (sa_ext B).
      + reflexivity.
    - intros A. unfold mass. destruct (decide _) as [HA | HA]; [now apply Hp | nonneg].
    - now rewrite mass_measurable, probability_False by measurable.
    - intros A HA Hdisjoint. rewrite mass_measurable by measurable.
      rewrite (Rbar_series_ext _ (fun n => p (A n))) by auto using mass_measurable.
      symmetry. apply Rbar_series_Finite; [intros n |]; now apply Hp.
  Defined.

  (** The probability space whose probabilities are given by [p]. *)
  Definition ProbSpace_of : ProbSpace F.
  Proof.
    refine {| ps_measure := Measure_of_probability |}.
    simpl. rewrite mass_measurable by measurable. f_equal. apply Hp.
  Defined.

  Lemma ps_P_ProbSpace_of A : sa_sigma F A -> ps_P ProbSpace_of A = p A.
  Proof. intros HA. unfold ps_P. simpl. now rewrite mass_measurable. Qed.
End Construction.
