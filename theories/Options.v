(** * Compiler options for the library's own files

    Every file imports this one and none exports it, so the options do not
    reach users of the library. *)

From Coq Require Import Reals Lia Lra.

(** A tactic runs on exactly one goal, so proofs must use bullets or selectors. *)
#[export] Set Default Goal Selector "!".
#[export] Set Bullet Behavior "Strict Subproofs".

(** The arithmetic tactics leave no cache files beside the sources. *)
#[export] Unset Lia Cache.
#[export] Unset Nia Cache.
#[export] Unset Nra Cache.

Open Scope R_scope.
