(** * Nonnegative simple functions

    A simple function is given as a list of terms c · 1_A, whose sets may overlap.

    - [simple_function F]: such a list, with c ≥ 0 and A in [F].
    - [simple_value s w]: its value at [w].
    - [simple_integral_on mu B s]: Σ c · mu (A ∩ B), its integral over [B].
    - [simple_approx Hf n]: simple functions that increase to a measurable [f ≥ 0].
    - [nonneg_measurable_ind]: induction over nonnegative measurable functions. *)

From StochApprox Require Export RealRandomVariable Almost.
From StochApprox Require Import Options.

(** The lists of terms c · 1_A. *)
Inductive simple_function {T} (F : SigmaAlgebra T) : Type :=
| simple_zero
| simple_add (c : R) (A : pre_event T) (Hc : 0 <= c) (HA : sa_sigma F A) (s : simple_function F).
Arguments simple_zero {T F}.
Arguments simple_add {T F} c A Hc HA s.

Section Values.
  Context {T : Type} {F : SigmaAlgebra T}.
  Implicit Types s : simple_function F.

  (** The function that a list of terms stands for. *)
  Fixpoint simple_value s (w : T) : R :=
    match s with
    | simple_zero => 0
    | simple_add c A _ _ s => c * indicator (A w) + simple_value s w
    end.

  Lemma simple_value_nonneg s w : 0 <= simple_value s w.
  Proof. induction s as [|c A Hc HA s IH]; simpl; nonneg. Qed.

  Lemma rv_simple_value s : RealRV F (simple_value s).
  Proof. induction s as [|c A Hc HA s IH]; simpl; measurable. Qed.

  (** The sum of two simple functions. *)
  Fixpoint simple_plus s s' : simple_function F :=
    match s with
    | simple_zero => s'
    | simple_add c A Hc HA s => simple_add c A Hc HA (simple_plus s s')
    end.

  Lemma simple_value_plus s s' w :
    simple_value (simple_plus s s') w = simple_value s w + simple_value s' w.
  Proof. induction s as [|c A Hc HA s IH]; simpl; lra. Qed.
End Values.

#[export] Hint Resolve simple_value_nonneg : nonneg.
#[export] Hint Resolve rv_simple_value : measurable.

(** ** The integral of a simple function over a set *)

Section Integral.
  Context {T : Type} {F : SigmaAlgebra T} (mu : Measure F).
  Implicit Types (s : simple_function F) (A B : pre_event T).

  (** The integral of [s] over [B]. *)
  Fixpoint simple_integral_on B s : Rbar :=
    match s with
    | simple_zero => 0
    | simple_add c A _ _ s => (c * mu (fun w => B w /\ A w) + simple_integral_on B s)%E
    end.

  Lemma simple_integral_nonneg B s : (0 <= simple_integral_on B s)%E.
  Proof. induction s as [|c A Hc HA s IH]; cbn [simple_integral_on]; nonneg. Qed.

  #[local] Hint Resolve simple_integral_nonneg : nonneg.

  Lemma simple_integral_plus B s s' :
    simple_integral_on B (simple_plus s s') = (simple_integral_on B s + simple_integral_on B s')%E.
  Proof.
    induction s as [|c A Hc HA s IH]; cbn [simple_integral_on simple_plus].
    - now rewrite Rbar_plus_0_l.
    - rewrite IH. apply Rbar_plus_assoc; nonneg.
  Qed.

  Lemma simple_integral_split A B s :
    sa_sigma F A -> sa_sigma F B ->
    simple_integral_on B s =
    (simple_integral_on (fun w => B w /\ A w) s + simple_integral_on (fun w => B w /\ ~ A w) s)%E.
  Proof.
    intros HA HB. induction s as [|c C Hc HC s IH]; cbn [simple_integral_on].
    - now rewrite Rbar_plus_0_l.
    - rewrite Rbar_plus_swap, <- IH, <- Rbar_mult_plus_distr_l by nonneg.
      rewrite (measure_split mu (fun w => B w /\ C w) A) by measurable.
      do 3 f_equal; apply measure_ext; tauto.
  Qed.

  (** The integral of the constant [a] plus [s], over [B].  The constant
      collects the terms whose sets are known to cover [B]. *)
  Let shifted_integral (a : R) B s : Rbar := (a * mu B + simple_integral_on B s)%E.

  Local Lemma shifted_split a A B s :
    0 <= a -> sa_sigma F A -> sa_sigma F B ->
    shifted_integral a B s =
    (shifted_integral a (fun w => B w /\ A w) s + shifted_integral a (fun w => B w /\ ~ A w) s)%E.
  Proof.
    intros Ha HA HB. unfold shifted_integral.
    now rewrite Rbar_plus_swap, <- Rbar_mult_plus_distr_l, <- simple_integral_split,
      <- measure_split by nonneg.
  Qed.

  Local Lemma shifted_add a c A Hc HA B s :
    0 <= a -> sa_sigma F B ->
    shifted_integral a B (simple_add c A Hc HA s) =
    (shifted_integral (a + c) (fun w => B w /\ A w) s
     + shifted_integral a (fun w => B w /\ ~ A w) s)%E.
  Proof.
    intros Ha HB. rewrite (shifted_split a A B) by easy.
    unfold shifted_integral. cbn [simple_integral_on].
    rewrite (measure_ext mu (fun w => (B w /\ A w) /\ A w) (fun w => B w /\ A w)) by tauto.
    rewrite (measure_empty mu (fun w => (B w /\ ~ A w) /\ A w)) by tauto.
    rewrite Rbar_mult_0_r, Rbar_plus_0_l. f_equal.
    now rewrite Rbar_plus_assoc, <- Rbar_mult_plus_distr_r by nonneg.
  Qed.

  (** Splitting [B] along each set in turn leaves two constants to compare. *)
  Local Lemma shifted_le s s' : forall a b B,
    0 <= a -> 0 <= b -> sa_sigma F B ->
    almost mu (fun w => B w -> a + simple_value s w <= b + simple_value s' w) ->
    (shifted_integral a B s <= shifted_integral b B s')%E.
  Proof.
    induction s as [|c A Hc HA s IH]; [induction s' as [|c A Hc HA s' IH] |];
      intros a b B Ha Hb HB Hle.
    - apply Rbar_plus_le_compat; [| apply Rbar_le_refl]. destruct (Rle_dec a b) as [Hab | Hab].
      + apply Rbar_mult_le_compat_r; nonneg.
      + replace (mu B) with (Finite 0); [simpl; lra |].
        rewrite (measure_ext mu B (fun w => ~ ~ B w)) by (intros w; tauto).
        symmetry. apply almost_iff_null; [measurable |].
        pointwise Hle. simpl. intros w Hw HBw%Hw. lra.
    - rewrite shifted_add, (shifted_split a A B) by easy.
      apply Rbar_plus_le_compat; (apply IH; [lra | lra | measurable |]);
        pointwise Hle; simpl; intros w Hw [HBw%Hw HAw]; real_cases.
    - rewrite shifted_add, (shifted_split b A B) by easy.
      apply Rbar_plus_le_compat; (apply IH; [lra | lra | measurable |]);
        pointwise Hle; simpl; intros w Hw [HBw%Hw HAw]; real_cases.
  Qed.

  (** The integral is monotone, and so does not depend on how a function is written. *)
  Theorem simple_integral_le B s s' :
    sa_sigma F B -> almost mu (fun w => B w -> simple_value s w <= simple_value s' w) ->
    (simple_integral_on B s <= simple_integral_on B s')%E.
  Proof.
    intros HB Hle. generalize (shifted_le s s' 0 0 B). unfold shifted_integral.
    rewrite Rbar_mult_0_l, !Rbar_plus_0_l. intros Hshifted. apply Hshifted; try nonneg.
    pointwise Hle. intros w Hw HBw%Hw. lra.
  Qed.

  (** The integral over an increasing union. *)
  Lemma simple_integral_increasing_union (B : nat -> pre_event T) s :
    (forall n, sa_sigma F (B n)) -> (forall n w, B n w -> B (S n) w) ->
    is_Rbar_lim (fun n => simple_integral_on (B n) s)
                (simple_integral_on (fun w => exists n, B n w) s).
  Proof.
    intros HB Hinc. induction s as [|c A Hc HA s IH]; [apply is_Rbar_lim_const |].
    apply is_Rbar_lim_plus; [apply is_Rbar_lim_scal | easy | apply ex_Rbar_plus_nonneg; nonneg].
    rewrite (measure_ext mu _ (fun w => exists n, B n w /\ A w)) by firstorder.
    rewrite measure_increasing_union by (measurable || firstorder).
    apply is_Rbar_lim_increasing. intros n. apply measure_le; [measurable .. | firstorder].
  Qed.

  Lemma simple_integral_almost_all B s :
    sa_sigma F B -> almost mu B -> simple_integral_on B s = simple_integral_on (fun _ => True) s.
  Proof.
    intros HB Hnull%almost_iff_null; [| easy].
    induction s as [|c A Hc HA s IH]; [easy |]. cbn [simple_integral_on]. rewrite IH. do 2 f_equal.
    rewrite (measure_split mu (fun w => True /\ A w) B) by measurable.
    rewrite (measure_null_sub mu (fun w => _ /\ ~ B w) (fun w => ~ B w)) by (measurable || tauto).
    rewrite Rbar_plus_0_r. apply measure_ext. tauto.
  Qed.

  (** [t] times the restriction of [s] to [B] is a simple function. *)
  Lemma simple_scal_restrict (t : R) B s :
    0 <= t -> sa_sigma F B ->
    exists s', (forall w, simple_value s' w = t * indicator (B w) * simple_value s w) /\
               simple_integral_on (fun _ => True) s' = (t * simple_integral_on B s)%E.
  Proof.
    intros Ht HB. induction s as [|c A Hc HA s (s' & Hvalue & Hintegral)].
    - exists simple_zero. simpl. split; [intros w | f_equal]; ring.
    - exists (simple_add (t * c) _ (Rmult_le_pos t c Ht Hc) (sa_inter F B A HB HA) s').
      cbn [simple_value simple_integral_on]. split.
      + intros w. rewrite Hvalue, indicator_and. ring.
      + rewrite Hintegral, Rbar_mult_plus_distr_l, Rbar_scal_assoc by nonneg.
        do 2 f_equal. apply measure_ext. tauto.
  Qed.
End Integral.

#[export] Hint Resolve simple_integral_nonneg : nonneg.

(** ** Approximation from below

    Step [n] adds 1 / (n + 1) wherever the result stays below [f].  The steps
    tend to 0 and their sum diverges, so nothing is left over in the limit. *)

Section Approximation.
  Context {T : Type} {F : SigmaAlgebra T} {f : T -> Rbar} (Hf : RbarRV F f).

  Let has_room (s : simple_function F) (n : nat) : pre_event T :=
    fun w => ((/ INR (S n) + simple_value s w)%R <= f w)%E.

  Local Lemma sa_has_room s n : sa_sigma F (has_room s n).
  Proof. unfold has_room. measurable. Qed.

  (** The [n]th simple approximation of [f]. *)
  Fixpoint simple_approx (n : nat) : simple_function F :=
    match n with
    | O => simple_zero
    | S n => let s := simple_approx n in
             simple_add _ _ (Rlt_le _ _ (inv_INR_S_pos n)) (sa_has_room s n) s
    end.

  Lemma simple_approx_increasing w : increasing (fun n => simple_value (simple_approx n) w).
  Proof. intros n. pose proof (inv_INR_S_pos n) as Hpos. cbn -[INR]. real_cases. Qed.

  Lemma simple_approx_le w n : (0 <= f w -> simple_value (simple_approx n) w <= f w)%E.
  Proof.
    intros Hpos. induction n as [|n IH]; [easy |]. cbn [simple_approx simple_value].
    unfold indicator. destruct (decide _) as [Hroom | _].
    - now rewrite Rmult_1_r.
    - now rewrite Rmult_0_r, Rplus_0_l.
  Qed.

  (** The approximations increase to [f]. *)
  Theorem simple_approx_sup w :
    (0 <= f w)%E -> Sup_seq (fun n => simple_value (simple_approx n) w) = f w.
  Proof.
    intros Hpos. set (v n := simple_value (simple_approx n) w).
    apply Rbar_le_antisym; [apply Sup_seq_least; intros n; now apply simple_approx_le |].
    apply Rbar_not_lt_le. intros (a & Hva & Haf)%real_between.
    destruct (real_between _ _ Haf) as (b & Hab & Hbf).
    assert (Hbounded : forall n, v n < a).
    { intros n. exact (Rbar_le_lt_trans _ _ _ (Sup_seq_ub (fun k => v k) n) Hva). }
    (* Once the steps are below b - a, every one of them is taken. *)
    destruct (lim_eventually_lt _ 0 (b - a) is_lim_seq_inv_INR_S) as [N Hsmall];
      [simpl in *; lra |].
    set (harmonic := partial_sum (fun k => / INR (S k))).
    assert (Hgrows : forall n, (N <= n)%nat -> v n = v N + harmonic n - harmonic N).
    { intros n Hn. induction Hn as [|n Hn IH]; [lra |].
      change (/ INR (S n) * indicator (has_room (simple_approx n) n w) + v n
              = v N + (harmonic n + / INR (S n)) - harmonic N).
      rewrite indicator_true; [lra |]. apply Rbar_lt_le, (Rbar_le_lt_trans _ b); [| easy].
      specialize (Hsmall n Hn). specialize (Hbounded n). fold (v n). cbn [Rbar_le]. lra. }
    destruct (proj2 (is_lim_seq_spec _ _) harmonic_diverges (a - v N + harmonic N)) as [M HM].
    specialize (HM (M + N)%nat ltac:(lia)). specialize (Hgrows (M + N)%nat ltac:(lia)).
    specialize (Hbounded (M + N)%nat). fold harmonic in HM. lra.
  Qed.
End Approximation.

(** A property holds of every nonnegative measurable function if it holds of 0,
    survives adding a multiple of an indicator, and survives increasing limits. *)
Theorem nonneg_measurable_ind {T} (F : SigmaAlgebra T) (Q : (T -> Rbar) -> Prop) :
  Q (fun _ => 0) ->
  (forall c A (X : T -> R),
     0 <= c -> sa_sigma F A -> RealRV F X -> (forall w, 0 <= X w) ->
     Q (fun w => X w) -> Q (fun w => c * indicator (A w) + X w)) ->
  (forall X : nat -> T -> R,
     (forall n, RealRV F (X n)) -> (forall n w, 0 <= X n w) ->
     (forall w, increasing (fun n => X n w)) ->
     (forall n, Q (fun w => X n w)) -> Q (fun w => Sup_seq (fun n => X n w))) ->
  forall f, RbarRV F f -> (forall w, 0 <= f w)%E -> Q f.
Proof.
  intros Hzero Hadd Hsup f Hf Hpos.
  rewrite <- (functional_extensionality _ f (fun w => simple_approx_sup Hf w (Hpos w))).
  apply Hsup; [measurable | nonneg | apply simple_approx_increasing |].
  intros n. induction (simple_approx Hf n) as [|c A Hc HA s IH]; [easy |].
  apply (Hadd c A (simple_value s)); auto using rv_simple_value, simple_value_nonneg.
Qed.
