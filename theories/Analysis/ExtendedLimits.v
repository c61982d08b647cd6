(** * Limits of sequences of extended reals

    Coquelicot's limits may be infinite, but the terms of its sequences may not.

    - [is_Rbar_lim u l]: [u] tends to [l] in the order topology of [Rbar].
    - [Rbar_LimInf u], [Rbar_LimSup u]: the lower and upper limits.
    - [increasing u]: [u n <= u (n + 1)] for every [n]. *)

From StochApprox Require Export ExtendedReals.
From StochApprox Require Import Options.

(** [u] eventually stays above each real below [l], and below each real above [l]. *)
Definition is_Rbar_lim (u : nat -> Rbar) (l : Rbar) : Prop :=
  (forall a : R, a < l -> eventually (fun n => a < u n))%E /\
  (forall b : R, l < b -> eventually (fun n => u n < b))%E.

(** The lower limit. *)
Definition Rbar_LimInf (u : nat -> Rbar) : Rbar :=
  Sup_seq (fun m => Inf_seq (fun n => u (n + m)%nat)).

(** The upper limit. *)
Definition Rbar_LimSup (u : nat -> Rbar) : Rbar :=
  Inf_seq (fun m => Sup_seq (fun n => u (n + m)%nat)).

(** The sequence never decreases. *)
Definition increasing (u : nat -> Rbar) : Prop := forall n, (u n <= u (S n))%E.

(** ** Lower and upper limits *)

Lemma Rbar_LimSup_opp (u : nat -> Rbar) : Rbar_LimSup u = (- Rbar_LimInf (fun n => - u n))%E.
Proof.
  unfold Rbar_LimSup, Rbar_LimInf. rewrite Inf_opp_sup. f_equal. apply Sup_seq_ext. intros m.
  now rewrite Sup_opp_inf, Rbar_opp_involutive.
Qed.

Lemma Rbar_LimInf_ge (u : nat -> Rbar) (a : Rbar) :
  (eventually (fun n => a <= u n) -> a <= Rbar_LimInf u)%E.
Proof. intros [N HN]. apply (Sup_seq_ge _ _ N), Inf_seq_greatest. intros n. apply HN. lia. Qed.

Lemma Rbar_LimInf_eventually_gt (u : nat -> Rbar) (a : R) :
  (a < Rbar_LimInf u -> eventually (fun n => a < u n))%E.
Proof.
  intros [N HN]%Sup_seq_minor_lt. exists N. intros n Hn. apply (Rbar_lt_le_trans _ _ _ HN).
  replace n with (n - N + N)%nat by lia. apply (Inf_seq_lb (fun k => u (k + N)%nat)).
Qed.

Lemma Rbar_LimSup_eventually_lt (u : nat -> Rbar) (b : R) :
  (Rbar_LimSup u < b -> eventually (fun n => u n < b))%E.
Proof.
  rewrite Rbar_LimSup_opp. intros Hb%Rbar_opp_lt. rewrite Rbar_opp_involutive in Hb.
  pointwise (Rbar_LimInf_eventually_gt _ _ Hb). intros n. apply (Rbar_opp_lt b).
Qed.

Lemma LimSup_eventually_lt (u : nat -> R) (b : R) :
  (LimSup_seq u < b)%E -> eventually (fun n => u n < b).
Proof. rewrite LimSup_InfSup_seq. exact (Rbar_LimSup_eventually_lt u b). Qed.

Lemma Rbar_LimInf_le_LimSup (u : nat -> Rbar) : (Rbar_LimInf u <= Rbar_LimSup u)%E.
Proof.
  apply Sup_seq_least. intros m. apply Inf_seq_greatest. intros n.
  apply (Sup_seq_ge _ _ m). rewrite Nat.add_comm. apply (Inf_seq_lb (fun k => u (k + m)%nat)).
Qed.

(** ** Limits *)

Lemma is_Rbar_lim_opp (u : nat -> Rbar) (l : Rbar) :
  is_Rbar_lim u l -> is_Rbar_lim (fun n => - u n)%E (- l)%E.
Proof.
  intros [Hlow Hhigh]. split; intros r Hr.
  - assert (Hl : (l < (- r)%R)%E) by (destruct l; simpl in *; lra).
    pointwise (Hhigh _ Hl). intros n. destruct (u n); simpl; lra.
  - assert (Hl : ((- r)%R < l)%E) by (destruct l; simpl in *; lra).
    pointwise (Hlow _ Hl). intros n. destruct (u n); simpl; lra.
Qed.

(** A sequence tends to [l] exactly when its lower and upper limits are both [l]. *)
Theorem is_Rbar_lim_LimInf_LimSup (u : nat -> Rbar) (l : Rbar) :
  is_Rbar_lim u l <-> Rbar_LimInf u = l /\ Rbar_LimSup u = l.
Proof.
  assert (Hlower : forall v k, is_Rbar_lim v k -> (k <= Rbar_LimInf v)%E).
  { intros v k [Hv _]. apply Rbar_le_by_reals. intros r Hr. apply Rbar_LimInf_ge.
    pointwise (Hv r Hr). intros n. apply Rbar_lt_le. }
  split.
  - intros Hu. pose proof (Hlower u l Hu) as Hinf. pose proof (Rbar_LimInf_le_LimSup u) as Hle.
    assert (Hsup : (Rbar_LimSup u <= l)%E).
    { apply Rbar_opp_le. rewrite Rbar_LimSup_opp, Rbar_opp_involutive.
      now apply Hlower, is_Rbar_lim_opp. }
    split; apply Rbar_le_antisym; eauto using Rbar_le_trans.
  - intros [Hinf Hsup]. split; intros r Hr.
    + apply Rbar_LimInf_eventually_gt. now rewrite Hinf.
    + apply Rbar_LimSup_eventually_lt. now rewrite Hsup.
Qed.

Lemma is_Rbar_lim_LimInf (u : nat -> Rbar) (l : Rbar) : is_Rbar_lim u l -> Rbar_LimInf u = l.
Proof. now intros [Hinf _]%is_Rbar_lim_LimInf_LimSup. Qed.

(** Limits are unique. *)
Lemma is_Rbar_lim_unique (u : nat -> Rbar) (k l : Rbar) :
  is_Rbar_lim u k -> is_Rbar_lim u l -> k = l.
Proof. now intros <-%is_Rbar_lim_LimInf <-%is_Rbar_lim_LimInf. Qed.

(** On sequences of reals, this is Coquelicot's limit. *)
Theorem is_Rbar_lim_Finite (u : nat -> R) (l : Rbar) :
  is_Rbar_lim (fun n => u n) l <-> is_lim_seq u l.
Proof.
  rewrite is_Rbar_lim_LimInf_LimSup. unfold Rbar_LimInf, Rbar_LimSup.
  rewrite <- LimInf_SupInf_seq, <- LimSup_InfSup_seq. split.
  - intros [Hinf Hsup]. apply is_LimSup_LimInf_lim_seq.
    + rewrite <- Hsup. exact (proj2_sig (ex_LimSup_seq u)).
    + rewrite <- Hinf. exact (proj2_sig (ex_LimInf_seq u)).
  - auto using is_LimInf_seq_unique, is_lim_LimInf_seq, is_LimSup_seq_unique, is_lim_LimSup_seq.
Qed.

Lemma is_Rbar_lim_const (c : Rbar) : is_Rbar_lim (fun _ => c) c.
Proof. split; intros r Hr; now pointwise. Qed.

Lemma is_Rbar_lim_ext (u v : nat -> Rbar) (l : Rbar) :
  eventually (fun n => u n = v n) -> is_Rbar_lim u l -> is_Rbar_lim v l.
Proof.
  intros Huv [Hlow Hhigh].
  split; intros r Hr; [pointwise Huv, (Hlow r Hr) | pointwise Huv, (Hhigh r Hr)]; now intros n <-.
Qed.

(** Limits preserve weak inequalities. *)
Lemma is_Rbar_lim_le (u v : nat -> Rbar) (k l : Rbar) :
  (eventually (fun n => u n <= v n) -> is_Rbar_lim u k -> is_Rbar_lim v l -> k <= l)%E.
Proof.
  intros Huv [Hu _] <-%is_Rbar_lim_LimInf. apply Rbar_le_by_reals. intros r Hr.
  apply Rbar_LimInf_ge. pointwise (Hu r Hr), Huv. eauto using Rbar_lt_le, Rbar_le_trans.
Qed.

Lemma is_Rbar_lim_abs_le (u : nat -> Rbar) (l b : Rbar) :
  (is_Rbar_lim u l -> (forall n, Rbar_abs (u n) <= b) -> Rbar_abs l <= b)%E.
Proof.
  assert (Habs : forall x, (Rbar_abs x <= b <-> x <= b /\ - x <= b)%E) by (clear; Rbar_cases).
  intros Hu Hb. apply Habs.
  split; [| apply is_Rbar_lim_opp in Hu];
    refine (is_Rbar_lim_le _ _ _ _ _ Hu (is_Rbar_lim_const b));
    pointwise; intros n; now apply Habs.
Qed.

(** The limit of a sum, unless that is ∞ - ∞. *)
Theorem is_Rbar_lim_plus (u v : nat -> Rbar) (k l : Rbar) :
  is_Rbar_lim u k -> is_Rbar_lim v l -> ex_Rbar_plus k l ->
  is_Rbar_lim (fun n => u n + v n)%E (k + l)%E.
Proof.
  assert (Hlower : forall u v k l (r : R),
    is_Rbar_lim u k -> is_Rbar_lim v l -> ex_Rbar_plus k l ->
    (r < k + l -> eventually (fun n => r < u n + v n))%E).
  { clear. intros u v k l r [Hu _] [Hv _] Hdef Hr.
    destruct (real_between (r + - l)%E k) as (a & Hla & Hak); [clear Hu Hv; Rbar_cases |].
    assert (Hb : ((r - a)%R < l)%E) by (destruct l; simpl in *; lra).
    pointwise (Hu a Hak), (Hv _ Hb). intros n. destruct (u n), (v n); simpl; lra. }
  intros Hu Hv Hdef. split; intros r Hr; [now apply (Hlower u v k l) |].
  apply Rbar_opp_lt in Hr. rewrite <- Rbar_plus_opp in Hr.
  apply is_Rbar_lim_opp in Hu, Hv. apply ex_Rbar_plus_opp in Hdef.
  pointwise (Hlower _ _ _ _ _ Hu Hv Hdef Hr). intros n.
  rewrite Rbar_plus_opp. apply (Rbar_opp_lt r).
Qed.

(** The limit of a real multiple. *)
Theorem is_Rbar_lim_scal (c : R) (u : nat -> Rbar) (l : Rbar) :
  is_Rbar_lim u l -> is_Rbar_lim (fun n => c * u n)%E (c * l)%E.
Proof.
  assert (Hnonneg : forall a, 0 <= a -> is_Rbar_lim u l ->
                    is_Rbar_lim (fun n => a * u n)%E (a * l)%E).
  { intros a Ha [Hinf Hsup]%is_Rbar_lim_LimInf_LimSup. apply is_Rbar_lim_LimInf_LimSup.
    split; [rewrite <- Hinf | rewrite <- Hsup]; unfold Rbar_LimInf, Rbar_LimSup.
    - rewrite <- Sup_seq_scal_l by easy. apply Sup_seq_ext. intros m. now apply Inf_seq_scal_l.
    - rewrite <- Inf_seq_scal_l by easy. apply Inf_seq_ext. intros m. now apply Sup_seq_scal_l. }
  intros Hu. destruct (Rle_lt_dec 0 c) as [Hc | Hc]; [now apply Hnonneg |].
  assert (Hflip : forall x, (c * x = - ((- c)%R * x))%E).
  { intros x. rewrite <- Rbar_mult_opp_l. simpl Rbar_opp. now rewrite Ropp_involutive. }
  rewrite Hflip. apply (is_Rbar_lim_ext (fun n => - ((- c)%R * u n))%E); [now pointwise |].
  apply is_Rbar_lim_opp, Hnonneg; [lra | easy].
Qed.

(** ** Increasing sequences *)

Lemma increasing_Rbar_le (u : nat -> Rbar) (m n : nat) :
  increasing u -> (m <= n)%nat -> (u m <= u n)%E.
Proof. intros Hu Hmn. induction Hmn as [|n _ IH]; eauto using Rbar_le_refl, Rbar_le_trans. Qed.

Lemma Inf_tail_increasing (u : nat -> Rbar) :
  increasing (fun m => Inf_seq (fun n => u (n + m)%nat)).
Proof.
  intros m. apply Inf_seq_greatest. intros n. rewrite Nat.add_succ_r.
  apply (Inf_seq_lb (fun k => u (k + m)%nat) (S n)).
Qed.

(** An increasing sequence tends to its supremum. *)
Theorem is_Rbar_lim_increasing (u : nat -> Rbar) : increasing u -> is_Rbar_lim u (Sup_seq u).
Proof.
  intros Hu. split; intros r Hr.
  - apply Sup_seq_minor_lt in Hr as [N HN]. exists N. intros n Hn.
    now apply (Rbar_lt_le_trans _ _ _ HN), increasing_Rbar_le.
  - pointwise. intros n. exact (Rbar_le_lt_trans _ _ _ (Sup_seq_ub u n) Hr).
Qed.

Lemma Sup_seq_eq_lim (u : nat -> Rbar) (l : Rbar) :
  increasing u -> is_Rbar_lim u l -> Sup_seq u = l.
Proof. intros Hu. now apply is_Rbar_lim_unique, is_Rbar_lim_increasing. Qed.

Lemma Sup_seq_plus (u v : nat -> Rbar) :
  increasing u -> increasing v -> (forall n, 0 <= u n)%E -> (forall n, 0 <= v n)%E ->
  Sup_seq (fun n => u n + v n)%E = (Sup_seq u + Sup_seq v)%E.
Proof.
  intros Hu Hv Hu0%Sup_seq_nonneg Hv0%Sup_seq_nonneg. apply Sup_seq_eq_lim.
  - intros n. now apply Rbar_plus_le_compat.
  - apply is_Rbar_lim_plus; auto using is_Rbar_lim_increasing, ex_Rbar_plus_nonneg.
Qed.

(** For nonnegative reals, the two notions of the sum of a series agree. *)
Lemma Rbar_series_Finite (a : nat -> R) (l : R) :
  (forall n, 0 <= a n) -> Rbar_series (fun n => a n) = l <-> is_series a l.
Proof.
  intros Ha. unfold Rbar_series. rewrite (Sup_seq_ext _ _ (Rbar_sum_Finite a)).
  rewrite is_series_partial_sum, <- is_Rbar_lim_Finite.
  assert (Hinc : increasing (fun n => partial_sum a n)).
  { intros n. apply partial_sum_increasing; auto. }
  split; [intros <-; now apply is_Rbar_lim_increasing | now apply Sup_seq_eq_lim].
Qed.
