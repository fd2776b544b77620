(* The words of the generated statements that Coq's library and Coquelicot lack.
   Every function here is total. The statements say separately where a term is defined. *)
From Coq Require Import Reals ZArith.
From Coquelicot Require Import Coquelicot.
Open Scope R_scope.

(* n (n - 1) ... (n - k + 1) *)
Fixpoint falling (n : Z) (k : nat) : Z :=
  match k with O => 1%Z | S k => (falling n k * (n - Z.of_nat k))%Z end.

Definition factorial (n : Z) : Z := Z.of_nat (fact (Z.to_nat n)).

Definition binomial (n k : Z) : Z :=
  if (k <? 0)%Z then 0%Z else (falling n (Z.to_nat k) / factorial k)%Z.

(* Combines f a, f (a + 1), ..., which are count values in all. *)
Fixpoint combine_from (op : R -> R -> R) (empty : R) (f : Z -> R) (a : Z) (count : nat) : R :=
  match count with O => empty | S k => op (combine_from op empty f a k) (f (a + Z.of_nat k)%Z) end.

(* From a to b inclusive. The range is empty if b < a. *)
Definition sum_of (f : Z -> R) (a b : Z) : R := combine_from Rplus 0 f a (Z.to_nat (b - a + 1)).
Definition product_of (f : Z -> R) (a b : Z) : R := combine_from Rmult 1 f a (Z.to_nat (b - a + 1)).

(* f a, f (a + 1), ... as a sequence. *)
Definition terms_from (f : Z -> R) (a : Z) (n : nat) : R := f (a + Z.of_nat n)%Z.

(* 1 if P holds, else 0. A supremum needs no axiom that decides P. *)
Definition indicator (P : Prop) : R := real (Lub_Rbar (fun x => x = 0 \/ (P /\ x = 1))).

(* x^y for x > 0, and 0 for x = 0. *)
Definition real_power (x y : R) : R := if Rlt_dec 0 x then exp (y * ln x) else 0.

(* As the integer index grows. A limit is finite. *)
Definition from_some_index (P : Z -> Prop) : Prop := exists m, forall i, (m <= i)%Z -> P i.
Definition has_limit (f : Z -> R) : Prop := ex_finite_lim_seq (terms_from f 0).
Definition limit_of (f : Z -> R) : R := real (Lim_seq (terms_from f 0)).

(* Continuous as a function on the set D. *)
Definition continuous_where (D : R -> Prop) (f : R -> R) : Prop :=
  forall x, D x -> forall epsilon, 0 < epsilon ->
  exists delta, 0 < delta /\ forall t, D t -> Rabs (t - x) < delta -> Rabs (f t - f x) < epsilon.
