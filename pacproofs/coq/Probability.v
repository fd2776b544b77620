(* What the generated statements mean by probability. Nothing here rests on a library of measure theory. *)
From Coq Require Import Reals ZArith.
From Coquelicot Require Import Coquelicot.
From PacProofs Require Import Vocabulary.
Open Scope R_scope.

(* Kolmogorov's axioms, for outcomes of any type T. A set is a predicate. *)
Record space (T : Type) := { event : (T -> Prop) -> Prop; Pr : (T -> Prop) -> R }.
Arguments event {T}.
Arguments Pr {T}.

Class sigma_algebra {T} (S : (T -> Prop) -> Prop) : Prop := {
  event_all : S (fun _ => True);
  event_not A : S A -> S (fun x => ~ A x);
  event_some (A : nat -> T -> Prop) : (forall i, S (A i)) -> S (fun x => exists i, A i x) }.

Class is_probability {T} (P : space T) : Prop := {
  events : sigma_algebra (event P);
  Pr_nonnegative A : event P A -> 0 <= Pr P A;
  Pr_all : Pr P (fun _ => True) = 1;
  Pr_sum (A : nat -> T -> Prop) : (forall i, event P (A i)) -> (forall i j x, A i x -> A j x -> i = j) ->
    infinite_sum (fun i => Pr P (A i)) (Pr P (fun x => exists i, A i x)) }.

Record probability (T : Type) := { space_of :> space T; laws : is_probability space_of }.

Definition measurable {T} (S : (T -> Prop) -> Prop) (f : T -> R) : Prop := forall c, S (fun x => f x <= c).

(* The mean of a bounded f >= 0 is the supremum of the means of the step functions below it. This is Lebesgue's
   integral if f is measurable, and otherwise the inner one. *)
Definition lower_sum {T} (P : space T) (f : T -> R) (s : R) : Prop :=
  exists n (a : Z -> R) (A : Z -> T -> Prop),
    (forall i, 0 <= a i /\ event P (A i)) /\
    (forall x, sum_of (fun i => a i * indicator (A i x)) 1 n <= f x) /\
    s = sum_of (fun i => a i * Pr P (A i)) 1 n.
Definition E {T} (P : space T) (f : T -> R) : R := real (Lub_Rbar (lower_sum P f)).

(* Under a mean, a function counts as 0 where it is not defined. *)
Definition zero_outside {T} (D : T -> Prop) (f : T -> R) (x : T) : R := indicator (D x) * f x.

(* The law of f x, and of two independent outcomes. *)
Definition image {T U} (f : T -> U) (P : space T) : space U :=
  {| event B := event P (fun x => B (f x)); Pr B := Pr P (fun x => B (f x)) |}.

Definition generated {T} (G : (T -> Prop) -> Prop) (A : T -> Prop) : Prop :=
  forall S, sigma_algebra S -> (forall B, G B -> S B) -> S A.

Definition both {T U} (P : space T) (Q : space U) : space (T * U) :=
  {| event := generated (fun C => exists A B, event P A /\ event Q B /\ C = fun p => A (fst p) /\ B (snd p));
     Pr C := E Q (fun y => Pr P (fun x => C (x, y))) |}.

Definition jointly_measurable {T U} (P : space T) (Q : space U) (F : T -> U -> R) : Prop :=
  measurable (event (both P Q)) (fun p => F (fst p) (snd p)).

(* A sample z has independent draws at z 1, ..., z m. One more draw fills its other places. *)
Definition update {T} (z : Z -> T) (k : Z) (x : T) : Z -> T := fun i => if (i =? k)%Z then x else z i.

Fixpoint draws {T} (P : space T) (m : nat) : space (Z -> T) :=
  match m with
  | O => image (fun x _ => x) P
  | S k => image (fun p => update (fst p) (Z.of_nat m) (snd p)) (both (draws P k) P)
  end.
Definition iid {T} (P : space T) (m : Z) : space (Z -> T) := draws P (Z.to_nat m).

(* These words mean what they should. Every run proves this too. In particular, a set has "probability at least p"
   just if it holds an event of probability at least p. *)
Definition probability_is_sound : Prop := forall T (P : probability T),
  (forall m, is_probability (iid P m)) /\
  (forall m (A : Z -> T -> Prop), (forall k, event P (A k)) ->
     let box z := forall k, (1 <= k <= m)%Z -> A k (z k) in
     event (iid P m) box /\ Pr (iid P m) box = product_of (fun k => Pr P (A k)) 1 m) /\
  (forall (B : T -> Prop) p,
     p <= E P (fun x => indicator (B x)) <-> exists A, event P A /\ p <= Pr P A /\ forall x, A x -> B x).
