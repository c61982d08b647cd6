(** * Theorems of Abel and du Bois-Reymond on weighted series

    Abel's convergence criterion, and the facts that no series converges, or
    diverges, most slowly. *)

From StochApprox Require Export Sums.
From StochApprox Require Import Options.

(** Summation by parts. *)
Lemma partial_sum_by_parts (a b : nat -> R) (n : nat) :
  partial_sum (fun k => a k * b k) n
  = a n * partial_sum b n + partial_sum (fun k => (a k - a (S k)) * partial_sum b (S k)) n.
Proof. induction n as [|n IH]; simpl in *; lra. Qed.

(** Abel's criterion: a convergent series times a descending sequence that is
    bounded below converges. *)
Theorem abel_criterion (a b : nat -> R) (lower : R) :
  ex_series b ->
  (forall n, a (S n) <= a n) ->
  (forall n, lower <= a n) ->
  ex_series (fun n => a n * b n).
Proof.
  intros Hb%partial_sum_lim Hdecr Hlower.
  pose proof (ex_finite_lim_seq_decr a lower Hdecr Hlower) as Ha.
  assert (Hparts : ex_series (fun k => (a k - a (S k)) * partial_sum b (S k))).
  { apply (ex_series_compare_eventually _ (fun k => (a k - a (S k)) * (Rabs (Series b) + 1))).
    - apply is_lim_seq_incr_1, is_lim_seq_abs in Hb.
      pointwise (lim_eventually_lt _ _ _ Hb (Rlt_plus_1 _)). intros n Hn. specialize (Hdecr n).
      rewrite Rabs_mult, Rabs_pos_eq by lra. apply Rmult_le_compat_l; lra.
    - now apply ex_series_scal_r, ex_series_telescope. }
  destruct Ha as [l Ha]. apply ex_series_partial_sum. eexists.
  apply (is_lim_seq_ext _ _ _ (fun n => eq_sym (partial_sum_by_parts a b n))).
  exact (is_lim_seq_plus' _ _ _ _ (is_lim_seq_mult' _ _ _ _ Ha Hb) (partial_sum_lim _ Hparts)).
Qed.

(** Dividing a difference by the square root of its larger term. *)
Local Lemma difference_over_sqrt (x y : R) :
  0 < x <= y -> sqrt y - sqrt x <= (y - x) / sqrt y <= 2 * (sqrt y - sqrt x).
Proof.
  intros [Hx Hxy]. pose proof (sqrt_lt_R0 x Hx) as Hroot.
  pose proof (sqrt_le_1_alt x y Hxy) as Hle.
  pose proof (sqrt_sqrt x) as Hsx. pose proof (sqrt_sqrt y) as Hsy.
  split; [apply Rle_div_r | apply Rle_div_l]; nra.
Qed.

Local Lemma inv_sqrt_lim_p_infty (r : nat -> R) :
  (forall n, 0 < r n) -> is_lim_seq r 0 -> is_lim_seq (fun n => / sqrt (r n)) p_infty.
Proof.
  intros Hpos Hr. apply is_lim_seq_spec. intros M. pose proof (Rabs_pos M) as HM.
  assert (Heps : 0 < / (Rabs M + 1)) by (apply Rinv_0_lt_compat; lra).
  pointwise (lim_eventually_lt _ _ _ (is_lim_seq_sqrt_0 r Hr) Heps). intros n Hn.
  apply Rinv_lt_contravar in Hn; [| auto using Rmult_lt_0_compat, sqrt_lt_R0].
  rewrite Rinv_inv in Hn. real_cases.
Qed.

(** The theorem of du Bois-Reymond (Theorem 6 of the paper): a series of
    nonnegative terms converges exactly when it still does after weighting by
    some positive sequence that tends to +∞. *)
Theorem du_bois_reymond (a : nat -> R) :
  (forall n, 0 <= a n) ->
  ex_series a <->
  exists b, (forall n, 0 < b n) /\ is_lim_seq b p_infty /\ ex_series (fun n => a n * b n).
Proof.
  intros Hpos. split.
  - (* The weight is 1 / √r, where r is the tail of the series, made positive. *)
    intros Ha. set (r n := Series a - partial_sum a n + (/ 2) ^ n).
    assert (Hhalf : forall n, 0 < (/ 2) ^ n) by (intros n; apply pow_lt; lra).
    assert (Hr : forall n, 0 < r n).
    { intros n. generalize (partial_sum_le_Series a n Hpos Ha), (Hhalf n). unfold r. lra. }
    assert (Hlim : is_lim_seq r 0).
    { rewrite <- (Rplus_0_r 0).
      apply is_lim_seq_plus'; [now apply series_tail_lim | apply is_lim_seq_geom; real_cases]. }
    assert (Hweight : forall n, 0 < / sqrt (r n)) by auto using Rinv_0_lt_compat, sqrt_lt_R0.
    exists (fun n => / sqrt (r n)). split; [easy |]. split; [now apply inv_sqrt_lim_p_infty |].
    apply (ex_series_compare _ (fun n => (sqrt (r n) - sqrt (r (S n))) * 2)).
    + intros n. assert (Hstep : a n <= r n - r (S n)).
      { generalize (Hhalf n). unfold r. simpl. lra. }
      generalize (difference_over_sqrt (r (S n)) (r n)), (Hr (S n)), (Hpos n), (Hweight n). nra.
    + apply ex_series_scal_r, (ex_series_telescope (fun n => sqrt (r n))).
      exists 0. now apply is_lim_seq_sqrt_0.
  - intros (b & _ & Hb%is_lim_seq_spec & Hab). revert Hab. apply ex_series_compare_eventually.
    pointwise (Hb 1). intros n Hn. specialize (Hpos n). rewrite Rabs_pos_eq; nra.
Qed.

(** Abel's theorem: a divergent series of nonnegative terms still diverges
    after weighting by some positive sequence that tends to 0. *)
Theorem abel_divergence (a : nat -> R) :
  (forall n, 0 <= a n) ->
  diverges a ->
  exists rho, (forall n, 0 < rho n) /\ is_lim_seq rho 0 /\ diverges (fun n => a n * rho n).
Proof.
  intros Hpos Ha. set (s n := sqrt (1 + partial_sum a n)).
  assert (Hsum : forall n, 0 < 1 + partial_sum a n).
  { intros n. generalize (partial_sum_nonneg a n Hpos). lra. }
  assert (Hs : is_lim_seq s p_infty).
  { apply is_lim_seq_spec. intros M. apply is_lim_seq_spec in Ha.
    pointwise (Ha (M * M)). intros n Hn.
    generalize (sqrt_sqrt _ (Rlt_le _ _ (Hsum n))), (sqrt_pos (1 + partial_sum a n)).
    unfold s. nra. }
  exists (fun n => / s (S n)). split; [| split].
  - intros n. now apply Rinv_0_lt_compat, sqrt_lt_R0.
  - apply (is_lim_seq_inv _ p_infty); [now apply (is_lim_seq_incr_1 s) | easy].
  - apply (is_lim_seq_le_p_loc (fun n => s n - s O)).
    + pointwise. intros n. induction n as [|n IH]; [simpl; lra |].
      generalize (difference_over_sqrt (1 + partial_sum a n) (1 + partial_sum a (S n))).
      generalize (Hsum n), (Hpos n). unfold s in *. simpl in *. lra.
    + now apply (is_lim_seq_minus _ _ _ _ _ Hs (is_lim_seq_const _)).
Qed.
