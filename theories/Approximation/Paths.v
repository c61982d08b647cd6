(** * Dvoretzky's theorem along one path

    Here x (n + 1) = t n + w n are plain real sequences: [t n] is where a step
    would land without its noise [w n].  Probability only has to show that the
    noise, signed by the side of [root] on which [t n] lies, has a convergent series.

    - [side x]: 1 if x ≥ 0, else -1.
    - [DvoretzkyRates alpha beta gamma]: Dvoretzky's conditions on his three sequences.
    - [attracts root x t]: the steps from [x n] to [t n] pull towards [root]. *)

From StochApprox Require Export DermanSacks.
From StochApprox Require Import Options.

(** The sign of [x], with 0 counted as positive. *)
Definition side (x : R) : R := 2 * indicator (0 <= x) - 1.

Lemma Rabs_side (x : R) : Rabs (side x) = 1.
Proof. unfold side. real_cases. Qed.

(** The conditions on the sequences in Dvoretzky's bound.  The paper also asks
    for alpha ≥ 0, which is not needed. *)
Record DvoretzkyRates (alpha beta gamma : nat -> R) : Prop := {
  (** The radius within which a step may land anywhere shrinks to 0. *)
  rates_alpha_lim : is_lim_seq alpha 0;
  (** The relative expansions have a finite sum. *)
  rates_beta_nonneg n : 0 <= beta n;
  rates_beta_summable : ex_series beta;
  (** The pulls towards the root have an infinite sum. *)
  rates_gamma_nonneg n : 0 <= gamma n;
  rates_gamma_diverges : diverges gamma;
}.

(** ** Attraction *)

(** For each radius [eps], late steps land within [eps] of [root], or else
    expand by a summable [beta] and pull by a divergent [gamma].  These two may
    depend on [eps], which is what lets one theorem cover every variant. *)
Definition attracts (root : R) (x t : nat -> R) : Prop :=
  forall eps, 0 < eps ->
    exists beta gamma : nat -> R,
      (forall n, 0 <= beta n) /\ ex_series beta /\ (forall n, 0 <= gamma n) /\ diverges gamma /\
      eventually (fun n =>
        Rabs (t n - root) <= Rmax eps ((1 + beta n) * Rabs (x n - root) - gamma n)).

Section Criteria.
  Context (root : R) (x t alpha beta gamma : nat -> R).
  Hypothesis rates : DvoretzkyRates alpha beta gamma.

  (** Dvoretzky's bound gives attraction. *)
  Lemma attracts_additive :
    (forall n, Rabs (t n - root) <= Rmax (alpha n) ((1 + beta n) * Rabs (x n - root) - gamma n)) ->
    attracts root x t.
  Proof.
    intros Hbound eps Heps. destruct rates as [Halpha Hbeta0 Hbeta Hgamma0 Hgamma].
    exists beta, gamma. repeat split; try assumption.
    pointwise (lim_eventually_lt _ _ _ Halpha Heps). intros n Hn.
    apply (Rle_trans _ _ _ (Hbound n)), Rle_max_compat_r. lra.
  Qed.

  (** So does its multiplicative form: at distance [eps / 2] or more, the pull
      is at least [eps / 2 * gamma n]. *)
  Lemma attracts_multiplicative :
    (forall n, Rabs (t n - root) <= Rmax (alpha n) ((1 + beta n - gamma n) * Rabs (x n - root))) ->
    attracts root x t.
  Proof.
    intros Hbound eps Heps. destruct rates as [Halpha Hbeta0 Hbeta Hgamma0 Hgamma].
    assert (Hhalf : 0 < eps / 2) by lra.
    exists beta, (fun n => eps / 2 * gamma n). repeat split; auto using diverges_scal with nonneg.
    pointwise (lim_eventually_lt _ _ _ Halpha Heps),
      (lim_eventually_lt _ _ _ (ex_series_lim_0 _ Hbeta) Rlt_0_1).
    intros n Halpha_n Hbeta_n. apply Rmax_Rle.
    destruct (proj1 (Rmax_Rle _ _ _) (Hbound n)) as [Hle | Hle]; [lra |].
    generalize (Hgamma0 n), (Rabs_pos (x n - root)).
    destruct (Rle_dec (eps / 2) (Rabs (x n - root))); [right | left]; nra.
  Qed.
End Criteria.

(** ** Adding the noise *)

Section Path.
  Context (root : R) (x t w : nat -> R).

  Local Notation signed n := (w n * side (t n - root)).

  Hypothesis recursion : forall n, x (S n) = t n + w n.
  Hypothesis signed_converges : ex_series (fun n => signed n).

  (** Either the noise is too small to cross [root], and changes the distance
      by its signed value, or the step ends within twice the noise of [root]. *)
  Local Lemma noisy_step (eps : R) :
    0 < eps ->
    eventually (fun n => forall radius y, 0 <= radius ->
      Rabs (t n - root) <= Rmax radius y ->
      Rabs (x (S n) - root) <= Rmax (radius + eps) (y + signed n)).
  Proof.
    intros Heps. pose proof (ex_series_lim_0 _ signed_converges) as Hlim%is_lim_seq_abs_0.
    pointwise (lim_eventually_lt _ _ (eps / 2) Hlim ltac:(lra)). intros n Hsmall radius y Hradius.
    rewrite Rabs_mult, Rabs_side in Hsmall. rewrite recursion. unfold side. real_cases.
  Qed.

  (** An attracted path converges. *)
  Theorem path_converges : attracts root x t -> is_lim_seq x root.
  Proof.
    intros Hattracts. apply is_lim_seq_intro. intros eps Heps.
    assert (Hthird : 0 < eps / 3) by lra.
    destruct (Hattracts _ Hthird) as (beta & gamma & Hbeta0 & Hbeta & Hgamma0 & Hgamma & Hbound).
    replace eps with (eps / 3 + eps / 3 + eps / 3) by lra.
    apply (derman_sacks_bound beta gamma (fun n => signed n) (fun n => Rabs (x n - root)));
      try assumption; [lra |].
    pointwise (noisy_step _ Hthird), Hbound. intros n Hstep Hn%Hstep; [| lra].
    apply (Rle_trans _ _ _ Hn), Rle_max_compat_l. lra.
  Qed.

  (** A path is bounded if its late steps never move away from [root], outside some radius. *)
  Theorem path_bounded (radius : R) :
    0 <= radius ->
    eventually (fun n => Rabs (t n - root) <= Rmax radius (Rabs (x n - root))) ->
    exists far, eventually (fun n => Rabs (x n - root) <= far).
  Proof.
    intros Hradius Hbound. set (Z := partial_sum (fun n => signed n)).
    set (l := Series (fun n => signed n)).
    assert (HZ : eventually (fun n => Rabs (Z n - l) < 1)).
    { pose proof (partial_sum_lim _ signed_converges) as Hlim%is_lim_seq_spec.
      exact (Hlim (mkposreal 1 Rlt_0_1)). }
    destruct (filter_and _ _ HZ (filter_and _ _ Hbound (noisy_step 1 Rlt_0_1))) as [N HN].
    (* The distance minus the accumulated signed noise stays below [top]. *)
    set (top := Rmax (Rabs (x N - root) - Z N) (radius + 2 - l)).
    assert (Htop : forall n, (N <= n)%nat -> Rabs (x n - root) - Z n <= top).
    { intros n Hn. induction Hn as [|n Hn IH]; [apply Rmax_l |].
      destruct (HN n Hn) as (_ & Ht & Hstep), (HN (S n) ltac:(lia)) as [Hclose%Rabs_def2 _].
      assert (Hrestart : radius + 2 - l <= top) by apply Rmax_r.
      change (Z (S n)) with (Z n + signed n) in *.
      destruct (proj1 (Rmax_Rle _ _ _) (Hstep _ _ Hradius Ht)); lra. }
    exists (top + l + 1), N. intros n Hn.
    destruct (HN n Hn) as [Hclose%Rabs_def2 _]. specialize (Htop n Hn). lra.
  Qed.
End Path.
