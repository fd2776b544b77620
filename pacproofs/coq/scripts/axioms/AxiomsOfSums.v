(* The kernel's axioms on finite sums and products. *)
From PacProofs Require Import Basics Statements.

(* The terms of a sum are defined, because a hypothesis says so of a range that holds them. *)
Ltac in_range := routine; try solve [ match goal with H : forall i : Z, _ |- _ => apply H; lia end ].

Theorem axiom_sum_defined : Claim.axiom_sum_defined.
Proof.
  intros u D m n.
  split; in_range.
Qed.

Theorem axiom_sum_empty : Claim.axiom_sum_empty.
Proof.
  intros u D m n H.
  routine.
  now apply sum_empty.
Qed.

Theorem axiom_sum_last : Claim.axiom_sum_last.
Proof.
  intros u D m n H defined.
  in_range.
  pose proof (sum_last u m (n - 1)) as last.
  rewrite Z.sub_add in last.
  auto.
Qed.

Theorem axiom_sum_first : Claim.axiom_sum_first.
Proof.
  intros u D m n H defined.
  in_range.
  clear defined.
  rewrite (sum_split _ m m n), sum_single by lia.
  reflexivity.
Qed.

Theorem axiom_sum_shift : Claim.axiom_sum_shift.
Proof.
  intros u D m n k defined.
  in_range.
  unfold sum_of.
  replace (n - k - (m - k))%Z with (n - m)%Z by lia.
  induction (Z.to_nat (n - m + 1)) as [ | count IH ]; simpl; [ reflexivity | ].
  rewrite IH.
  do 2 f_equal.
  lia.
Qed.

Theorem axiom_sum_equal : Claim.axiom_sum_equal.
Proof.
  intros u D v D' m n same.
  in_range.
  apply sum_same.
  in_range.
Qed.

Theorem axiom_sum_monotone : Claim.axiom_sum_monotone.
Proof.
  intros u D v D' m n below.
  in_range.
  apply sum_monotone.
  in_range.
Qed.

Theorem axiom_sum_add : Claim.axiom_sum_add.
Proof.
  intros u D v D' m n [ first second ].
  in_range.
  apply sum_add.
Qed.

Theorem axiom_sum_scale : Claim.axiom_sum_scale.
Proof.
  intros u D m n c defined.
  in_range.
  now apply sum_scale.
Qed.

Theorem axiom_product_defined : Claim.axiom_product_defined.
Proof. exact axiom_sum_defined. Qed.

Theorem axiom_product_empty : Claim.axiom_product_empty.
Proof.
  intros u D m n H.
  routine.
  now apply product_empty.
Qed.

Theorem axiom_product_last : Claim.axiom_product_last.
Proof.
  intros u D m n H defined.
  in_range.
  pose proof (product_last u m (n - 1)) as last.
  rewrite Z.sub_add in last.
  auto.
Qed.

Theorem axiom_product_positive : Claim.axiom_product_positive.
Proof.
  intros u D m n signs.
  in_range.
  apply product_positive.
  in_range.
Qed.
