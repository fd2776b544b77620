(* What the generated statements mean by the uniform measure on the sphere: the direction of a uniform point of
   the unit ball. The statements of Theorems 2 and 6 do not use it. *)
From Coq Require Import Reals ZArith Epsilon.
From PacProofs Require Import Vocabulary Probability.
Open Scope R_scope.

(* The uniform law on [-1, 1]. The last clause follows from the others, and saves a proof of that. *)
Definition is_uniform (P : space R) : Prop :=
  is_probability P /\ measurable (event P) (fun t => t) /\
  (forall a b, -1 <= a -> a <= b -> b <= 1 -> Pr P (fun t => a < t <= b) = (b - a) / 2) /\
  (forall A a c, a <> 0 -> event P A -> (forall t, A t \/ A (a * t + c) -> -1 <= t <= 1) ->
     Pr P A = Rabs a * Pr P (fun t => A (a * t + c))).
Definition uniform : space R := epsilon (inhabits {| event _ := False; Pr _ := 0 |}) is_uniform.

Definition borel : ((Z -> R) -> Prop) -> Prop := generated (fun A => exists i c, A = fun v => v i <= c).
Definition cube (n : Z) : space (Z -> R) := {| event := borel; Pr := Pr (iid uniform n) |}.

(* An outcome is a uniform point of the cube, given that it lies in the ball. *)
Definition squared_length (n : Z) (v : Z -> R) : R := sum_of (fun i => v i * v i) 1 n.
Definition sphere (n : Z) : space (Z -> R) :=
  {| event := borel;
     Pr A := Pr (cube n) (fun v => squared_length n v < 1 /\ A v) / Pr (cube n) (fun v => squared_length n v < 1) |}.

(* Its direction. The origin, which has probability 0, is given that of the first axis. *)
Definition point (n : Z) (v : Z -> R) (i : Z) : R :=
  indicator (1 <= i <= n)%Z * v i / sqrt (squared_length n v) + indicator (i = 1%Z /\ squared_length n v = 0).

(* Every run proves this too. *)
Definition sphere_is_sound : Prop := is_uniform uniform /\ forall n, is_probability (sphere n).
