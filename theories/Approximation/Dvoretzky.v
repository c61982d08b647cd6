(** * Dvoretzky's theorem

    A process X (n + 1) = T n + W n converges almost surely to [root] if the
    noise-free steps [T n] pull towards [root] and the noise [W n] is small.
    Time starts at 0.  The start [X 0] need not be integrable.

    - [dvoretzky_general]: on almost every path, attraction gives convergence.
    - [dvoretzky_extended]: Theorem 5 of the paper, with random steps and rates.
    - [dvoretzky_multiplicative]: the same with the bound (1 + β - γ) |x - root|.
    - [dvoretzky_random_map]: the step is a function of the history and the sample point.
    - [dvoretzky]: Theorem 4, where the step is a function of the history alone. *)

From StochApprox Require Export Loeve Paths.
From StochApprox Require Import Options.

Section Dvoretzky.
  Context {Ω : Type} {F : SigmaAlgebra Ω} (P : ProbSpace F) (G : nat -> SigmaAlgebra Ω).
  Implicit Types (X W : nat -> Ω -> R) (root : R).

  (** The only probability in the proof.  The sign is known one step before the
      noise, so the signed noise is still noise, and Loève's theorem applies. *)
  Lemma signed_noise_converges (T : nat -> Ω -> R) W root :
    IsFiltration F G -> IsAdapted borel_sa G T -> IsSummableNoise P G W ->
    almost P (fun w => ex_series (fun n => W n w * side (T n w - root))).
  Proof.
    intros HG HT [HW HW2 Hsum].
    apply (noise_series_converges P G _ HG), (noise_transform P G HG W _ (fun _ => 1) HW).
    - intros n. specialize (HT n). unfold side. measurable.
    - intros n w. now rewrite Rabs_side; right.
    - exact HW2.
    - exact (ex_series_scal_l (1 ^ 2) _ Hsum).
  Qed.

  (** The form from which the others follow: almost every path that is attracted
      to [root], in the sense of [attracts], converges to it. *)
  Theorem dvoretzky_general X (T : nat -> Ω -> R) W root :
    IsFiltration F G ->
    IsAdapted borel_sa G T ->
    IsSummableNoise P G W ->
    (forall n w, X (S n) w = T n w + W n w) ->
    almost P (fun w =>
      attracts root (fun n => X n w) (fun n => T n w) -> is_lim_seq (fun n => X n w) root).
  Proof.
    intros HG HT HW Hrecursion. pointwise (signed_noise_converges T W root HG HT HW).
    intros w. now apply (path_converges root _ _ (fun n => W n w)).
  Qed.

  (** The extended theorem of Dvoretzky (Theorem 5 of the paper).  Suppose that
      - [G] is a filtration: [G n] holds what is known at time [n];
      - the noise-free step [T n] is known at time [n];
      - the noise [W n] is known at time [n + 1], E (W n | G n) = 0, and Σ E (W n)² is finite;
      - each iterate is the noise-free step plus the noise;
      - almost surely, [alpha] tends to 0, [beta] is nonnegative with a finite
        sum, and [gamma] is nonnegative with an infinite sum;
      - almost surely, each [T n] lies within [alpha n] of [root], or is nearer to
        it than [X n] by [gamma n], up to an expansion by the factor [1 + beta n].

      Then [X n] tends to [root] almost surely.  The rates need not be measurable. *)
  Theorem dvoretzky_extended X (T : nat -> Ω -> R) W (alpha beta gamma : nat -> Ω -> R) root :
    IsFiltration F G ->
    IsAdapted borel_sa G T ->
    IsSummableNoise P G W ->
    (forall n w, X (S n) w = T n w + W n w) ->
    almost P (fun w =>
      DvoretzkyRates (fun n => alpha n w) (fun n => beta n w) (fun n => gamma n w)) ->
    almost P (fun w => forall n,
      Rabs (T n w - root) <= Rmax (alpha n w) ((1 + beta n w) * Rabs (X n w - root) - gamma n w)) ->
    almost P (fun w => is_lim_seq (fun n => X n w) root).
  Proof.
    intros HG HT HW Hrecursion Hrates Hbound.
    pointwise (dvoretzky_general X T W root HG HT HW Hrecursion), Hrates, Hbound.
    intros w Hconverges Hw Hbound_w. exact (Hconverges (attracts_additive _ _ _ _ _ _ Hw Hbound_w)).
  Qed.

  (** Variant 3 of the paper.  The hypotheses are those of [dvoretzky_extended],
      but the pull [gamma n] is a share of the distance to [root]. *)
  Theorem dvoretzky_multiplicative X (T : nat -> Ω -> R) W (alpha beta gamma : nat -> Ω -> R) root :
    IsFiltration F G ->
    IsAdapted borel_sa G T ->
    IsSummableNoise P G W ->
    (forall n w, X (S n) w = T n w + W n w) ->
    almost P (fun w =>
      DvoretzkyRates (fun n => alpha n w) (fun n => beta n w) (fun n => gamma n w)) ->
    almost P (fun w => forall n,
      Rabs (T n w - root) <= Rmax (alpha n w) ((1 + beta n w - gamma n w) * Rabs (X n w - root))) ->
    almost P (fun w => is_lim_seq (fun n => X n w) root).
  Proof.
    intros HG HT HW Hrecursion Hrates Hbound.
    pointwise (dvoretzky_general X T W root HG HT HW Hrecursion), Hrates, Hbound.
    intros w Hconverges Hw Hbound_w.
    exact (Hconverges (attracts_multiplicative _ _ _ _ _ _ Hw Hbound_w)).
  Qed.

  (** Variant 2b of the paper.  As [dvoretzky_extended], but [X] is adapted, and
      the step is a function [T n] of the history x = (X 0, ..., X n) and of the
      sample point, jointly measurable for the Borel sets of R^(n+1) and [G n].
      The bound is on that function, at every history. *)
  Corollary dvoretzky_random_map X (T : forall n, (upto n -> R) * Ω -> R) W
      (alpha beta gamma : nat -> Ω -> R) root :
    IsFiltration F G ->
    IsAdapted borel_sa G X ->
    (forall n, RealRV (product_sa (pi_sa (upto n) borel_sa) (G n)) (T n)) ->
    IsSummableNoise P G W ->
    (forall n w, X (S n) w = T n (history X n w, w) + W n w) ->
    almost P (fun w =>
      DvoretzkyRates (fun n => alpha n w) (fun n => beta n w) (fun n => gamma n w)) ->
    almost P (fun w => forall n x,
      Rabs (T n (x, w) - root)
      <= Rmax (alpha n w) ((1 + beta n w) * Rabs (x (latest n) - root) - gamma n w)) ->
    almost P (fun w => is_lim_seq (fun n => X n w) root).
  Proof.
    intros HG HX HT HW Hrecursion Hrates Hbound.
    apply (dvoretzky_extended X (fun n w => T n (history X n w, w)) W alpha beta gamma); auto.
    - intros n. apply (rv_compose (T n) _ (HT n)).
      apply rv_pair; [now apply (rv_history F) | apply rv_id].
    - pointwise Hbound. intros w Hw n. apply Hw.
  Qed.

  (** Dvoretzky's theorem (Theorem 4 of the paper, variant 2a).  Suppose that
      - [G] is a filtration, and [X n] is known at time [n];
      - [T n] is a Borel function of the history x = (X 0, ..., X n) in R^(n+1);
      - the noise [W n] is known at time [n + 1], E (W n | G n) = 0, and Σ E (W n)² is finite;
      - each iterate is [T n] of the history, plus the noise;
      - [alpha] tends to 0, [beta] is nonnegative with a finite sum, and [gamma]
        is nonnegative with an infinite sum;
      - each [T n x] lies within [alpha n] of [root], or is nearer to it than the
        last entry of [x] by [gamma n], up to an expansion by the factor [1 + beta n].

      Then [X n] tends to [root] almost surely. *)
  Theorem dvoretzky X (T : forall n, (upto n -> R) -> R) W (alpha beta gamma : nat -> R) root :
    IsFiltration F G ->
    IsAdapted borel_sa G X ->
    (forall n, RealRV (pi_sa (upto n) borel_sa) (T n)) ->
    IsSummableNoise P G W ->
    (forall n w, X (S n) w = T n (history X n w) + W n w) ->
    DvoretzkyRates alpha beta gamma ->
    (forall n x,
      Rabs (T n x - root)
      <= Rmax (alpha n) ((1 + beta n) * Rabs (x (latest n) - root) - gamma n)) ->
    almost P (fun w => is_lim_seq (fun n => X n w) root).
  Proof.
    intros HG HX HT HW Hrecursion Hrates Hbound.
    apply (dvoretzky_random_map X (fun n p => T n (fst p)) W
             (fun n _ => alpha n) (fun n _ => beta n) (fun n _ => gamma n)); auto using all_almost.
    intros n. apply (rv_compose (T n) _ (HT n)), rv_fst.
  Qed.
End Dvoretzky.
