(** * The Robbins–Monro iteration

    It looks for the point [root] where an unknown function [M] crosses [level].
    Step [n] observes M (X n) + N n, and moves against the error.

    - [BlumConditions M level root]: [M] grows at most linearly, and crosses
      [level] upwards at [root] alone.
    - [RobbinsMonroSteps a]: the steps are nonnegative, Σ a = ∞ and Σ a² < ∞. *)

From StochApprox Require Export Dvoretzky.
From StochApprox Require Import Options.

(** Blum's conditions.  [M] need be neither monotone nor continuous. *)
Record BlumConditions (M : R -> R) (level root : R) : Prop := {
  (** [M] grows at most linearly. *)
  blum_growth : exists A B, forall x, Rabs (M x) <= A * Rabs x + B;
  (** On each bounded annulus around [root], M - level has the sign of
      x - root, and stays away from 0. *)
  blum_drift near far :
    0 < near <= far ->
    exists c, 0 < c /\ forall x, near <= Rabs (x - root) <= far -> c <= (x - root) * (M x - level);
}.

(** The usual conditions on step sizes. *)
Record RobbinsMonroSteps (a : nat -> R) : Prop := {
  steps_nonneg n : 0 <= a n;
  steps_diverge : diverges a;
  steps_square_summable : ex_series (fun n => a n ^ 2);
}.

(** The steps 1 / (n + 1) qualify. *)
Lemma harmonic_steps : RobbinsMonroSteps (fun n => / INR (S n)).
Proof. split; [nonneg | apply harmonic_diverges | apply ex_series_inv_square]. Qed.

Lemma steps_lim (a : nat -> R) : RobbinsMonroSteps a -> is_lim_seq a 0.
Proof.
  intros [Hpos _ Hsquare%ex_series_lim_0%is_lim_seq_sqrt_0].
  revert Hsquare. apply is_lim_seq_ext. intros n. now apply sqrt_pow2.
Qed.

(** ** The noise-free step *)

Section Step.
  Context (M : R -> R) (level root : R) (a : nat -> R).
  Hypothesis blum : BlumConditions M level root.
  Hypothesis steps : RobbinsMonroSteps a.

  Local Notation step n x := (x + a n * (level - M x)).

  Local Lemma error_growth :
    exists C, 0 < C /\ forall x, Rabs (M x - level) <= C * (Rabs (x - root) + 1).
  Proof.
    destruct (blum_growth _ _ _ blum) as (A & B & Hgrowth).
    pose proof (Rabs_pos A) as HA. pose proof (Rabs_pos root) as Hroot.
    set (K := Rabs A * Rabs root + Rabs B + Rabs level).
    assert (HK : 0 <= K) by (unfold K; nonneg).
    exists (Rabs A + K + 1). split; [lra |]. intros x.
    assert (Hx : A * Rabs x <= Rabs A * (Rabs (x - root) + Rabs root)).
    { apply (Rle_trans _ (Rabs A * Rabs x)).
      - apply Rmult_le_compat_r; [nonneg | apply Rle_abs].
      - apply Rmult_le_compat_l; [easy | clear; real_cases]. }
    assert (Hlevel : Rabs (M x - level) <= Rabs (M x) + Rabs level) by (clear; real_cases).
    generalize (Hgrowth x), (Rle_abs B), (Rabs_pos (x - root)). unfold K in *. nra.
  Qed.

  Local Lemma error_sign x : 0 <= (x - root) * (M x - level).
  Proof.
    destruct (Req_dec x root) as [-> | Hx]; [lra |].
    destruct (blum_drift _ _ _ blum (Rabs (x - root)) (Rabs (x - root))) as (c & Hc & Hdrift).
    - real_cases.
    - specialize (Hdrift x). lra.
  Qed.

  (** A late step goes towards [root], and overshoots it by at most [eps]. *)
  Local Lemma step_approaches (eps : R) :
    0 < eps ->
    eventually (fun n => forall x,
      Rabs (step n x - root) <= Rmax eps (Rabs (x - root) - a n * Rabs (M x - level))).
  Proof.
    intros Heps. destruct error_growth as (C & HC & Hgrowth).
    assert (Hsmall : forall r, 0 < r -> eventually (fun n => a n * C < r)).
    { intros r Hr. apply (lim_eventually_lt _ (0 * C)); [| lra].
      exact (is_lim_seq_scal_r a C 0 (steps_lim a steps)). }
    pointwise (Hsmall 1 Rlt_0_1), (Hsmall eps Heps). intros n Hone Hsmall_n x.
    pose proof (steps_nonneg a steps n) as Ha.
    assert (Hmove : a n * Rabs (M x - level) <= Rabs (x - root) + eps).
    { generalize (Rmult_le_compat_l _ _ _ Ha (Hgrowth x)), (Rabs_pos (x - root)). nra. }
    generalize (error_sign x). clear -Hmove Ha Heps. split_real_cases; nra.
  Qed.

  Local Lemma step_nonexpansive :
    eventually (fun n => forall x, Rabs (step n x - root) <= Rmax 1 (Rabs (x - root))).
  Proof.
    pointwise (step_approaches 1 Rlt_0_1). intros n Hn x.
    apply (Rle_trans _ _ _ (Hn x)), Rle_max_compat_l.
    generalize (steps_nonneg a steps n), (Rabs_pos (M x - level)). nra.
  Qed.

  (** A bounded path is attracted: outside a radius [eps] it stays in an
      annulus, where the error is bounded below. *)
  Local Lemma bounded_path_attracted (x : nat -> R) (far : R) :
    eventually (fun n => Rabs (x n - root) <= far) -> attracts root x (fun n => step n (x n)).
  Proof.
    intros Hbounded eps Heps. destruct steps as [Ha Hdiverges _].
    pose proof (Rmax_l eps far) as Heps_far. pose proof (Rmax_r eps far) as Hfar.
    destruct (blum_drift _ _ _ blum eps (Rmax eps far)) as (c & Hc & Hdrift); [lra |].
    set (pull := c / Rmax eps far). assert (Hpull : 0 < pull) by (apply Rdiv_lt_0_compat; lra).
    exists (fun _ => 0), (fun n => pull * a n).
    repeat split; auto using ex_series_0, diverges_scal with nonneg.
    pointwise (step_approaches eps Heps), Hbounded. intros n Hstep Hn. apply Rmax_Rle.
    destruct (proj1 (Rmax_Rle _ _ _) (Hstep (x n))) as [Hle | Hle]; [now left |].
    specialize (Ha n). pose proof (Rabs_pos (M (x n) - level)) as Herror.
    destruct (Rle_dec eps (Rabs (x n - root))) as [Houtside | Hinside]; [right | left; nra].
    enough (Hlarge : pull <= Rabs (M (x n) - level)) by nra.
    apply Rle_div_l; [lra |]. apply (Rle_trans _ _ _ (Hdrift (x n) ltac:(lra))).
    apply (Rle_trans _ _ _ (Rle_abs _)). rewrite Rabs_mult. nra.
  Qed.
End Step.

(** ** Convergence *)

(** The Robbins–Monro theorem under Blum's conditions.  Suppose that
    - [G] is a filtration, and [X n] and [M (X n)] are known at time [n]
      (the second follows by [rv_compose] if [M] is a Borel function);
    - the observation error [N n] is known at time [n + 1], and E (N n | G n) = 0;
    - the second moments of the errors are finite and at most [variance];
    - [M] satisfies Blum's conditions, and [a] the usual conditions on steps;
    - each step moves by [a n] times the observed shortfall from [level].

    Then [X n] tends to [root] almost surely. *)
Theorem robbins_monro {Ω} {F : SigmaAlgebra Ω} (P : ProbSpace F) (G : nat -> SigmaAlgebra Ω)
    (X N : nat -> Ω -> R) (M : R -> R) (a : nat -> R) (level root variance : R) :
  IsFiltration F G ->
  IsAdapted borel_sa G X ->
  IsAdapted borel_sa G (fun n w => M (X n w)) ->
  IsMartingaleDifference P G N ->
  (forall n, IsFiniteExpectation P (fun w => N n w ^ 2)) ->
  (forall n, FiniteExpectation P (fun w => N n w ^ 2) <= variance) ->
  BlumConditions M level root ->
  RobbinsMonroSteps a ->
  (forall n w, X (S n) w = X n w + a n * (level - (M (X n w) + N n w))) ->
  almost P (fun w => is_lim_seq (fun n => X n w) root).
Proof.
  intros HG HX HM HN HN2 Hvariance Hblum Hsteps Hupdate.
  set (T n w := X n w + a n * (level - M (X n w))). set (W n w := N n w * - a n).
  assert (HT : IsAdapted borel_sa G T).
  { intros n. specialize (HX n). specialize (HM n). cbv beta in HM. unfold T. measurable. }
  assert (HW : IsSummableNoise P G W).
  { apply (noise_of_steps P G HG N _ variance); try easy.
    apply (ex_series_ext (fun n => a n ^ 2)); [intros n; cbn; ring | apply Hsteps]. }
  assert (Hrecursion : forall n w, X (S n) w = T n w + W n w).
  { intros n w. rewrite Hupdate. unfold T, W. ring. }
  (* Almost every path is bounded, hence attracted, hence convergent. *)
  pointwise (signed_noise_converges P G T W root HG HT HW),
    (dvoretzky_general P G X T W root HG HT HW Hrecursion).
  intros w Hsigned Hconverges.
  destruct (path_bounded root (fun n => X n w) _ _ (fun n => Hrecursion n w) Hsigned 1 Rle_0_1)
    as [far Hfar].
  - pointwise (step_nonexpansive M level root a Hblum Hsteps). intros n Hn. apply Hn.
  - exact (Hconverges (bounded_path_attracted M level root a Hblum Hsteps _ far Hfar)).
Qed.
