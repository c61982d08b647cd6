(** * Markov, Chebyshev and Borel–Cantelli

    Markov's inequality for any measure is [markov_inequality] in [Integral]. *)

From StochApprox Require Export FiniteExpectation.
From StochApprox Require Import Options.

Section TailBounds.
  Context {T : Type} {F : SigmaAlgebra T} (P : ProbSpace F).

  (** Markov's inequality: P {X ≥ a} ≤ E X / a for a nonnegative integrable [X]. *)
  Theorem markov_inequality_real (X : T -> R) (a : R) :
    IsFiniteExpectation P X -> (forall w, 0 <= X w) -> 0 < a ->
    ps_P P (fun w => a <= X w) <= FiniteExpectation P X / a.
  Proof.
    intros HX Hpos Ha. pose proof (proj1 HX) as Hrv. apply Rle_div_r; [easy |].
    generalize (markov_inequality P X a Hrv (Rlt_le _ _ Ha)).
    rewrite ps_finite, integral_FiniteExpectation by (measurable || easy). simpl. lra.
  Qed.

  (** Chebyshev's inequality: P {|X| ≥ a} ≤ E X² / a².  The second moment may be infinite. *)
  Theorem chebyshev_inequality (X : T -> R) (a : R) :
    RealRV F X -> 0 < a ->
    (ps_P P (fun w => a <= Rabs (X w))%R <= / a ^ 2 * integral P (fun w => X w ^ 2))%E.
  Proof.
    intros HX Ha. apply Rbar_scal_le_inv; [nra |].
    rewrite (ps_ext P _ (fun w => a ^ 2 <= X w ^ 2)%E), <- ps_finite; [| measurable |].
    - apply markov_inequality; [measurable | nonneg].
    - intros w. cbn [Rbar_le]. split_real_cases; split; nra.
  Qed.

  (** Chebyshev's inequality for a finite second moment.  For the form with a
      variance, apply it to X - E X. *)
  Corollary chebyshev_inequality_real (X : T -> R) (a : R) :
    IsSquareIntegrable P X -> 0 < a ->
    ps_P P (fun w => a <= Rabs (X w)) <= FiniteExpectation P (fun w => X w ^ 2) / a ^ 2.
  Proof.
    intros [HX HX2] Ha. generalize (chebyshev_inequality X a HX Ha).
    rewrite integral_FiniteExpectation by nonneg. simpl. lra.
  Qed.

  (** The Borel–Cantelli lemma: if the probabilities of the events [A n] have a
      finite sum, the probability that infinitely many of them happen is 0. *)
  Theorem borel_cantelli (A : nat -> pre_event T) :
    (forall n, sa_sigma F (A n)) ->
    ex_series (fun n => ps_P P (A n)) ->
    ps_P P (fun w => forall k, exists n, A (n + k)%nat w) = 0.
  Proof.
    intros HA Hsum. apply (ps_zero_of_lim P _ _ (series_tail_lim _ Hsum)). intros k.
    apply (Rle_trans _ (ps_P P (fun w => exists n, A (n + k)%nat w))).
    - apply ps_le; [measurable .. | auto].
    - apply ps_union_bound; [easy | exact (is_series_tail _ k Hsum)].
  Qed.

  (** So almost surely only finitely many of them happen. *)
  Corollary borel_cantelli_almost (A : nat -> pre_event T) :
    (forall n, sa_sigma F (A n)) ->
    ex_series (fun n => ps_P P (A n)) ->
    almost P (fun w => eventually (fun n => ~ A n w)).
  Proof.
    intros HA Hsum%(borel_cantelli A HA)%almost_not_ps; [| measurable].
    pointwise Hsum. intros w [k Hk]%not_all_ex_not. exists k. intros n Hn Hw.
    apply Hk. exists (n - k)%nat. now rewrite Nat.sub_add.
  Qed.
End TailBounds.
