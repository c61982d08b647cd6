(** * σ-algebras and events

    - [pre_event T]: a subset of [T], as a predicate.
    - [SigmaAlgebra T]: a σ-algebra on [T]; [sa_sigma F A] says that [A] belongs to [F].
    - [sa_sub G F], [sa_equiv G F]: [G] is contained in [F]; they have the same sets.
    - [event F]: a subset with a proof that it belongs to [F].
    - [pairwise_disjoint A]: no point lies in two sets of the sequence [A].
    - [measurable]: proves that a set or function is measurable from its shape;
      also its hint database.

    Sets are written as predicates, such as [fun w => A w /\ ~ B w]. *)

From StochApprox Require Export Prelude.
From StochApprox Require Import Options.

(** A subset of [T]. *)
Definition pre_event (T : Type) : Type := T -> Prop.

(** A family of subsets that holds the whole space and is closed under
    complements and countable unions.  [sa_ext] says that membership depends on
    the points of a set alone, which spares us propositional extensionality. *)
Record SigmaAlgebra (T : Type) : Type := {
  sa_sigma : pre_event T -> Prop;
  sa_all : sa_sigma (fun _ => True);
  sa_complement (A : pre_event T) : sa_sigma A -> sa_sigma (fun w => ~ A w);
  sa_countable_union (A : nat -> pre_event T) :
    (forall n, sa_sigma (A n)) -> sa_sigma (fun w => exists n, A n w);
  sa_ext (A B : pre_event T) : (forall w, A w <-> B w) -> sa_sigma A -> sa_sigma B;
}.
Arguments sa_sigma {T} _ _.
Arguments sa_all {T} _.
Arguments sa_complement {T} _ _ _.
Arguments sa_countable_union {T} _ _ _.
Arguments sa_ext {T _} _ {_} _ _.

(** Every set of [G] belongs to [F]. *)
Definition sa_sub {T} (G F : SigmaAlgebra T) : Prop := forall A, sa_sigma G A -> sa_sigma F A.

(** [G] and [F] have the same sets. *)
Definition sa_equiv {T} (G F : SigmaAlgebra T) : Prop := sa_sub G F /\ sa_sub F G.

(** No point lies in two different sets of the sequence. *)
Definition pairwise_disjoint {T} (A : nat -> pre_event T) : Prop :=
  forall m n w, A m w -> A n w -> m = n.

(** The σ-algebra of all subsets. *)
Definition discrete_sa (T : Type) : SigmaAlgebra T.
Proof. now refine {| sa_sigma _ := True |}. Defined.

(** ** Closure properties *)

Section Closure.
  Context {T : Type} (F : SigmaAlgebra T).
  Implicit Types A B : pre_event T.

  Lemma sa_const (Q : Prop) : sa_sigma F (fun _ => Q).
  Proof.
    destruct (classic Q) as [HQ | HQ].
    - apply (sa_ext (fun _ => True)); [tauto | apply sa_all].
    - apply (sa_ext (fun _ => ~ True)); [tauto | apply sa_complement, sa_all].
  Qed.

  Lemma sa_countable_inter (A : nat -> pre_event T) :
    (forall n, sa_sigma F (A n)) -> sa_sigma F (fun w => forall n, A n w).
  Proof.
    intros HA. apply (sa_ext (fun w => ~ exists n, ~ A n w)).
    - intros w. split; [apply not_ex_not_all | firstorder].
    - auto using sa_complement, sa_countable_union.
  Qed.

  Lemma sa_union A B : sa_sigma F A -> sa_sigma F B -> sa_sigma F (fun w => A w \/ B w).
  Proof.
    intros HA HB. apply (sa_ext (fun w => exists n, match n with O => A | S _ => B end w)).
    - intros w. split; [intros [[|n] Hn]; auto |].
      intros [Hw | Hw]; [now exists 0%nat | now exists 1%nat].
    - apply sa_countable_union. now intros [|n].
  Qed.

  Lemma sa_inter A B : sa_sigma F A -> sa_sigma F B -> sa_sigma F (fun w => A w /\ B w).
  Proof.
    intros HA HB. apply (sa_ext (fun w => ~ (~ A w \/ ~ B w))); [intros w; tauto |].
    auto using sa_complement, sa_union.
  Qed.

  Lemma sa_implies A B : sa_sigma F A -> sa_sigma F B -> sa_sigma F (fun w => A w -> B w).
  Proof.
    intros HA HB. apply (sa_ext (fun w => ~ A w \/ B w)); [intros w; tauto |].
    auto using sa_complement, sa_union.
  Qed.

  (** For bounded quantifiers: the set need only be measurable within the bound. *)
  Lemma sa_guarded (Q : Prop) A : (Q -> sa_sigma F A) -> sa_sigma F (fun w => Q -> A w).
  Proof.
    intros HA. destruct (classic Q) as [HQ | HQ].
    - apply (sa_ext A); [tauto | auto].
    - apply (sa_ext (fun _ => True)); [tauto | apply sa_all].
  Qed.
End Closure.

(** ** Events *)

(** A measurable set.  It can be used wherever a [pre_event] is expected. *)
Record event {T} (F : SigmaAlgebra T) : Type := {
  event_set :> T -> Prop;
  event_measurable : sa_sigma F event_set;
}.
Arguments event_set {T F} _ _.
Arguments event_measurable {T F} _.

Section Events.
  Context {T : Type} {F : SigmaAlgebra T}.

  (** The certain event. *)
  Definition event_all : event F := Build_event _ F _ (sa_all F).

  (** The event that [A] does not happen. *)
  Definition event_complement (A : event F) : event F :=
    Build_event _ F _ (sa_complement F A (event_measurable A)).

  (** The event that some [A n] happens. *)
  Definition union_of_collection (A : nat -> event F) : event F :=
    Build_event _ F _ (sa_countable_union F A (fun n => event_measurable (A n))).

  (** The event that every [A n] happens. *)
  Definition inter_of_collection (A : nat -> event F) : event F :=
    Build_event _ F _ (sa_countable_inter F A (fun n => event_measurable (A n))).
End Events.

(** ** Automation *)

Create HintDb measurable discriminated.
#[export] Hint Resolve sa_const sa_complement sa_union sa_inter event_measurable : measurable.
#[export] Hint Resolve sa_countable_union sa_countable_inter sa_implies : measurable.

(** A set of a smaller σ-algebra belongs to a larger one. *)
#[export] Hint Extern 8 (sa_sigma ?F _) =>
  match goal with H : sa_sub _ F |- _ => apply H; assumption end : measurable.

Ltac measurable := solve [auto 30 with measurable nocore].
