(** * Applying Dvoretzky's theorem: the example of docs/library.md

    A running average of unbiased measurements tends to the measured value.
    The second half checks on a coin toss that the hypotheses can be met. *)

From StochApprox Require Import RobbinsMonro.
Local Open Scope R_scope.

Section RunningAverage.
  Context {Ω : Type} {F : SigmaAlgebra Ω} (P : ProbSpace F) (G : nat -> SigmaAlgebra Ω).
  Context (value variance : R) (error : nat -> Ω -> R).

  Hypothesis filtration : IsFiltration F G.
  Hypothesis unbiased : IsMartingaleDifference P G error.
  Hypothesis finite : forall n, IsFiniteExpectation P (fun w => error n w ^ 2).
  Hypothesis bounded : forall n, FiniteExpectation P (fun w => error n w ^ 2) <= variance.

  Definition step (n : nat) : R := / INR (S n).

  Fixpoint average (n : nat) (w : Ω) : R :=
    match n with
    | O => 0
    | S n => average n w + step n * (value + error n w - average n w)
    end.

  Lemma average_adapted : IsAdapted borel_sa G average.
  Proof.
    intros n. induction n as [|n IH]; simpl; [measurable |].
    pose proof (filtration_step filtration n) as Hgrows.
    pose proof (difference_rv unbiased n) as Herror. measurable.
  Qed.

  Theorem average_converges : almost P (fun w => is_lim_seq (fun n => average n w) value).
  Proof.
    apply (dvoretzky_multiplicative P G) with
      (T := fun n w => average n w + step n * (value - average n w))
      (W := fun n w => error n w * step n)
      (alpha := fun _ _ => 0) (beta := fun _ _ => 0) (gamma := fun n _ => step n).
    - exact filtration.
    - (* The noise-free step is known at time n. *)
      intros n. pose proof (average_adapted n) as Haverage. measurable.
    - (* The noise is small enough. *)
      apply (noise_of_steps P G filtration error step variance); auto using ex_series_inv_square.
    - (* The process is the step plus the noise. *)
      intros n w. simpl. ring.
    - (* The rates. *)
      pointwise. intros _. unfold step.
      split; auto using is_lim_seq_const, ex_series_0, harmonic_diverges with nonneg.
    - (* Each step removes the share [step n] of the distance. *)
      pointwise. intros w n. apply Rmax_Rle. right.
      assert (Hstep : step n <= 1).
      { rewrite <- Rinv_1. apply Rinv_le_contravar; [lra | apply (le_INR 1); lia]. }
      split_real_cases; nra.
  Qed.
End RunningAverage.

(** ** One toss of a fair coin

    The first measurement is off by ±1, and the later ones are exact. *)

Definition coin_probability (A : pre_event bool) : R :=
  / 2 * indicator (A true) + / 2 * indicator (A false).

Lemma indicator_series (A : nat -> Prop) :
  (forall m n, A m -> A n -> m = n) ->
  is_series (fun n => indicator (A n)) (indicator (exists n, A n)).
Proof.
  intros Hunique. apply is_series_partial_sum.
  assert (Hsum : forall n,
    partial_sum (fun k => indicator (A k)) n = indicator (exists k, (k < n)%nat /\ A k)).
  { intros n. induction n as [|n IH]; simpl.
    - rewrite indicator_false; [easy | now intros (k & Hk & _)].
    - assert (Hsplit : (exists k, (k < S n)%nat /\ A k) <-> (exists k, (k < n)%nat /\ A k) \/ A n).
      { split; [| intros [(k & Hk & HA) | HA]; eauto].
        intros (k & [Hk | [= ->]]%Nat.le_succ_r & HA); eauto. }
      assert (Hnew : A n -> ~ exists k, (k < n)%nat /\ A k).
      { intros Hn (k & Hk & ->%(Hunique n k Hn)). lia. }
      rewrite IH. real_cases. }
  apply (is_lim_seq_ext_loc (fun _ => indicator (exists n, A n))); [| apply is_lim_seq_const].
  destruct (classic (exists n, A n)) as [[k Hk] | Hnone].
  - exists (S k). intros n Hn. rewrite Hsum, !indicator_true; eauto.
  - pointwise. intros n. rewrite Hsum, !indicator_false; firstorder.
Qed.

Lemma coin_is_probability : is_probability (discrete_sa bool) coin_probability.
Proof.
  unfold coin_probability. split.
  - real_cases.
  - intros A _. real_cases.
  - intros A B _ Hiff. pose proof (Hiff true) as Htrue. pose proof (Hiff false) as Hfalse.
    real_cases.
  - intros A _ Hdisjoint.
    pose proof (fun w => is_series_scal_l (/ 2) _ _
                  (indicator_series (fun n => A n w) (fun m n => Hdisjoint m n w))) as Hside.
    exact (is_series_plus _ _ _ _ (Hside true) (Hside false)).
Qed.

Definition coin : ProbSpace (discrete_sa bool) := ProbSpace_of coin_is_probability.

Lemma coin_Expectation (X : bool -> R) :
  Expectation coin X = Some (Finite ((X true + X false) / 2)).
Proof.
  pose proof (fun b => Expectation_scal_indicator coin (X b) (eq b) I) as Hside.
  rewrite (Expectation_ext coin _
             (fun w => X true * indicator (true = w) + X false * indicator (false = w))).
  - etransitivity; [now refine (Expectation_plus coin _ _ _ _ _ _ (Hside true) (Hside false) I) |].
    unfold coin. rewrite !ps_P_ProbSpace_of by easy. unfold coin_probability. cbn. do 2 f_equal.
    split_real_cases; easy || lra.
  - intros [|]; f_equal; split_real_cases; easy || lra.
Qed.

Definition coin_error (n : nat) (w : bool) : R :=
  match n with
  | O => if w then 1 else -1
  | S _ => 0
  end.

(** Nothing is known before the toss, and everything after it. *)
Definition coin_filtration (n : nat) : SigmaAlgebra bool :=
  match n with
  | O => generated_sa (fun _ => False)
  | S _ => discrete_sa bool
  end.

Example coin_average_converges (value : R) :
  almost coin (fun w => is_lim_seq (fun n => average value coin_error n w) value).
Proof.
  apply (average_converges coin coin_filtration value 1).
  - now split.
  - split; [easy |]. intros n. apply is_conditional_expectation_0. intros A HA.
    etransitivity; [apply (coin_Expectation (fun w => coin_error n w * indicator (A w))) |].
    do 2 f_equal. destruct n as [|n]; simpl; [| lra].
    assert (Hblind : A true <-> A false).
    { apply (proj2 (closure_sa_generated _)) in HA. induction HA; firstorder. }
    real_cases.
  - intros n. split; [easy |]. eexists. apply coin_Expectation.
  - intros n. rewrite (FiniteExpectation_eq _ _ _ (coin_Expectation _)). destruct n; simpl; lra.
Qed.
