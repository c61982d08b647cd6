(** * Martingale differences and noise

    - [IsMartingaleDifference P G W]: [W n] is known at time [n + 1], and has
      conditional mean 0 at time [n].
    - [IsSummableNoise P G W]: moreover Σ E (W n)² is finite. *)

From StochApprox Require Export ConditionalExpectation Filtration.
From StochApprox Require Import Options.

Section Noise.
  Context {T : Type} {F : SigmaAlgebra T} (P : ProbSpace F) (G : nat -> SigmaAlgebra T).
  Implicit Types W H : nat -> T -> R.

  Local Notation E := (FiniteExpectation P).

  (** [W] is the sequence of increments of a martingale. *)
  Record IsMartingaleDifference W : Prop := {
    difference_rv n : RealRV (G (S n)) (W n);
    difference_centred n : is_conditional_expectation P (G n) (W n) (fun _ => 0);
  }.

  (** A martingale difference whose second moments are finite and have a finite sum. *)
  Record IsSummableNoise W : Prop := {
    noise_difference : IsMartingaleDifference W;
    noise_square n : IsFiniteExpectation P (fun w => W n w ^ 2);
    noise_summable : ex_series (fun n => E (fun w => W n w ^ 2));
  }.

  Hypothesis G_filtration : IsFiltration F G.

  Lemma difference_measurable W n : IsMartingaleDifference W -> RealRV F (W n).
  Proof. intros HW. apply (rv_sub (G (S n))); [apply G_filtration | apply HW]. Qed.

  (** The sum of the first [k] differences is known from time [k] on. *)
  Lemma difference_sum_rv W (k n : nat) :
    IsMartingaleDifference W -> (k <= n)%nat ->
    RealRV (G n) (fun w => partial_sum (fun j => W j w) k).
  Proof.
    intros HW Hk. apply rv_partial_sum. intros j Hj.
    apply (rv_sub (G (S j))); [apply (filtration_le F); [easy | lia] | apply HW].
  Qed.

  (** ** Multiplying by bounded factors that are known in advance *)

  Section Transform.
    Context (W H : nat -> T -> R) (bound : nat -> R).
    Hypothesis W_difference : IsMartingaleDifference W.
    Hypothesis H_adapted : IsAdapted borel_sa G H.
    Hypothesis H_bounded : forall n w, Rabs (H n w) <= bound n.

    Lemma difference_transform : IsMartingaleDifference (fun n w => W n w * H n w).
    Proof.
      split; intros n.
      - apply rv_mult; [apply W_difference | apply (adapted_le _ F); auto].
      - apply (centred_mult_bounded P (G n) (filtration_sub G_filtration n) (W n)) with (bound n);
          auto using difference_measurable, difference_centred.
    Qed.

    Lemma second_moment_transform n :
      IsFiniteExpectation P (fun w => W n w ^ 2) ->
      IsFiniteExpectation P (fun w => (W n w * H n w) ^ 2) /\
      E (fun w => (W n w * H n w) ^ 2) <= bound n ^ 2 * E (fun w => W n w ^ 2).
    Proof.
      intros HW2. apply second_moment_mult_bounded; [easy | | easy].
      apply (rv_sub (G n)); [apply G_filtration | apply H_adapted].
    Qed.

    (** The transformed sequence is noise if Σ (bound n)² E (W n)² is finite. *)
    Theorem noise_transform :
      (forall n, IsFiniteExpectation P (fun w => W n w ^ 2)) ->
      ex_series (fun n => bound n ^ 2 * E (fun w => W n w ^ 2)) ->
      IsSummableNoise (fun n w => W n w * H n w).
    Proof.
      intros HW2 Hsum. split.
      - exact difference_transform.
      - intros n. now apply second_moment_transform.
      - revert Hsum. apply ex_series_compare. intros n.
        split; [nonneg | now apply second_moment_transform].
    Qed.
  End Transform.

  (** Differences of bounded variance, times square-summable steps, are noise. *)
  Corollary noise_of_steps W (step : nat -> R) (variance : R) :
    IsMartingaleDifference W ->
    (forall n, IsFiniteExpectation P (fun w => W n w ^ 2)) ->
    (forall n, E (fun w => W n w ^ 2) <= variance) ->
    ex_series (fun n => step n ^ 2) ->
    IsSummableNoise (fun n w => W n w * step n).
  Proof.
    intros HW HW2 Hvariance Hstep.
    apply (noise_transform W (fun n _ => step n) (fun n => Rabs (step n)) HW).
    - intros n. measurable.
    - intros n w. lra.
    - exact HW2.
    - apply (ex_series_scal_r variance) in Hstep. revert Hstep. apply ex_series_compare. intros n.
      rewrite pow2_abs. split; [nonneg | apply Rmult_le_compat_l; nonneg].
  Qed.

  (** ** The second moment of a sum *)

  Section SecondMoment.
    Context (W : nat -> T -> R) (W_difference : IsMartingaleDifference W).
    Hypothesis W_square : forall n, IsFiniteExpectation P (fun w => W n w ^ 2).

    Local Notation total n := (fun w => partial_sum (fun k => W k w) n).

    Lemma difference_sum_square_integrable n : IsSquareIntegrable P (total n).
    Proof.
      induction n as [|n IH]; [apply (IsSquareIntegrable_const P 0) |].
      apply (IsSquareIntegrable_plus P _ (W n) IH). split; auto using difference_measurable.
    Qed.

    (** Martingale differences are orthogonal, so their second moments add. *)
    Theorem difference_sum_second_moment n :
      E (fun w => partial_sum (fun k => W k w) n ^ 2)
      = partial_sum (fun k => E (fun w => W k w ^ 2)) n.
    Proof.
      induction n as [|n IH]; cbn [partial_sum]; [rewrite FiniteExpectation_const; ring |].
      pose proof (difference_sum_square_integrable n) as Htotal.
      pose proof (difference_measurable W n W_difference) as HWn.
      pose proof (IsSquareIntegrable_mult P _ _ (conj HWn (W_square n)) Htotal) as Hcross.
      assert (Horthogonal : E (fun w => W n w * total n w) = 0).
      { apply FiniteExpectation_eq, (centred_orthogonal P (G n));
          auto using filtration_sub, difference_centred, difference_sum_rv. }
      destruct Htotal as [_ Htotal]. cbv beta in *.
      rewrite (FiniteExpectation_ext P _
                 (fun w => total n w ^ 2 + W n w ^ 2 + 2 * (W n w * total n w)))
        by (intros w; ring).
      rewrite !FiniteExpectation_plus, FiniteExpectation_scal, Horthogonal, IH by integrable. ring.
    Qed.
  End SecondMoment.
End Noise.

Arguments difference_rv {T F P G W} _ n.
Arguments difference_centred {T F P G W} _ n.
Arguments noise_difference {T F P G W} _.
Arguments noise_square {T F P G W} _ n.
Arguments noise_summable {T F P G W} _.
