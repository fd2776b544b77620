(* The kernel's axioms on order, powers, exponentials, angles and counting. *)
From PacProofs Require Import Basics Counting Statements.

Theorem axiom_trichotomy : Claim.axiom_trichotomy.
Proof. exact Rtotal_order. Qed.

Theorem axiom_unequal : Claim.axiom_unequal.
Proof. now intros x y. Qed.

Theorem axiom_square : Claim.axiom_square.
Proof. exact pow2_ge_0. Qed.

Theorem axiom_reciprocal : Claim.axiom_reciprocal.
Proof.
  intros x H.
  routine.
  positive.
Qed.

Theorem axiom_integer_gap : Claim.axiom_integer_gap.
Proof.
  intros m n.
  lia.
Qed.

Theorem axiom_floor : Claim.axiom_floor.
Proof.
  intros x.
  pose proof (base_Int_part x).
  lra.
Qed.

Theorem axiom_abs : Claim.axiom_abs.
Proof.
  intros x.
  unfold Rabs, Rmax.
  destruct Rcase_abs, Rle_dec; lra.
Qed.

Theorem axiom_min_max : Claim.axiom_min_max.
Proof.
  intros x y H.
  auto using Rmin_left, Rmin_right, Rmax_left, Rmax_right.
Qed.

Theorem axiom_indicator : Claim.axiom_indicator.
Proof.
  intros P.
  split; [ apply indicator_true | apply indicator_false ].
Qed.

Theorem axiom_power_of_zero : Claim.axiom_power_of_zero.
Proof.
  intros n H.
  routine.
  rewrite power_nat by lia.
  apply pow_i.
  lia.
Qed.

Theorem axiom_power_of_one : Claim.axiom_power_of_one.
Proof. exact powerRZ_R1. Qed.

Theorem axiom_power_add : Claim.axiom_power_add.
Proof.
  intros x m n [ Hm Hn ].
  destruct (Req_dec x 0).
  - destruct Hm, Hn; routine.
    now apply power_add.
  - routine.
    now apply powerRZ_add.
Qed.

Lemma power_of_inverse x n : powerRZ (/ x) n = / powerRZ x n.
Proof. destruct n; simpl; now rewrite ?pow_inv, ?Rinv_1. Qed.

Lemma power_of_product x y n : powerRZ (x * y) n = powerRZ x n * powerRZ y n.
Proof. destruct n; simpl; rewrite ?Rpow_mult_distr, ?Rinv_mult; lra. Qed.

Lemma power_of_power x m n : powerRZ x (m * n) = powerRZ (powerRZ x m) n.
Proof. destruct m, n; simpl; rewrite ?pow1, ?pow_inv, ?Rinv_inv, ?Rinv_1, ?Pos2Nat.inj_mul, ?pow_mult; reflexivity. Qed.

Theorem axiom_power_mul : Claim.axiom_power_mul.
Proof.
  intros x m n [ Hm Hn ].
  routine; [ | apply power_of_power ].
  destruct (Req_dec x 0) as [ -> | ]; [ left | now right ].
  destruct Hm as [ Hm | ], Hn as [ | Hn ]; try nia; try lra.
  destruct (Z.eq_dec m 0); [ nia | ].
  destruct Hn.
  apply axiom_power_of_zero.
  lia.
Qed.

Theorem axiom_power_of_product : Claim.axiom_power_of_product.
Proof.
  intros x y n [ Hx Hy ].
  routine; [ | apply power_of_product ].
  destruct Hx, Hy; auto.
Qed.

Theorem axiom_power_of_quotient : Claim.axiom_power_of_quotient.
Proof.
  intros x y n Hx Hy.
  unfold Rdiv.
  routine.
  - destruct Hx; auto with real.
  - now apply powerRZ_NOR.
  - now rewrite power_of_product, power_of_inverse.
Qed.

Theorem axiom_power_positive : Claim.axiom_power_positive.
Proof.
  intros x n H.
  routine.
  positive.
Qed.

Theorem axiom_power_nonnegative : Claim.axiom_power_nonnegative.
Proof.
  intros x n Hx Hn.
  routine.
  now apply power_nonnegative.
Qed.

Theorem axiom_power_nonzero : Claim.axiom_power_nonzero.
Proof.
  intros x n H.
  routine.
  now apply powerRZ_NOR.
Qed.

Theorem axiom_power_monotone : Claim.axiom_power_monotone.
Proof.
  intros x y n Hx Hy Hn.
  routine.
  now apply power_monotone.
Qed.

Theorem axiom_real_power : Claim.axiom_real_power.
Proof.
  intros x y H.
  unfold real_power.
  destruct Rlt_dec; routine.
Qed.

Theorem axiom_real_power_of_zero : Claim.axiom_real_power_of_zero.
Proof.
  intros y H.
  unfold real_power.
  destruct Rlt_dec; routine.
Qed.

Theorem axiom_sqrt : Claim.axiom_sqrt.
Proof.
  intros x H.
  auto using sqrt_pos, pow2_sqrt.
Qed.

Theorem axiom_exp_positive : Claim.axiom_exp_positive.
Proof. exact exp_pos. Qed.

Theorem axiom_exp_add : Claim.axiom_exp_add.
Proof. exact exp_plus. Qed.

Theorem axiom_exp_monotone : Claim.axiom_exp_monotone.
Proof.
  intros x y.
  pose proof (exp_increasing x y).
  pose proof (exp_increasing y x).
  destruct (Rtotal_order x y) as [ | [ -> | ] ]; lra.
Qed.

Theorem axiom_exp_tangent : Claim.axiom_exp_tangent.
Proof. exact exp_ineq1_le. Qed.

Theorem axiom_exp_log : Claim.axiom_exp_log.
Proof.
  intros x H.
  auto using exp_ln.
Qed.

Theorem axiom_log_exp : Claim.axiom_log_exp.
Proof.
  intros x.
  auto using exp_pos, ln_exp.
Qed.

Theorem axiom_log_mul : Claim.axiom_log_mul.
Proof.
  intros x y Hx Hy.
  routine; [ positive | now apply ln_mult ].
Qed.

Theorem axiom_log_power : Claim.axiom_log_power.
Proof.
  intros x n H.
  routine; [ positive | ].
  rewrite powerRZ_Rpower by lra.
  apply ln_exp.
Qed.

Theorem axiom_log_monotone : Claim.axiom_log_monotone.
Proof.
  intros x y Hx Hy.
  pose proof (axiom_exp_monotone (ln x) (ln y)) as order.
  rewrite !exp_ln in order by lra.
  tauto.
Qed.

Theorem axiom_pythagoras : Claim.axiom_pythagoras.
Proof.
  intros x.
  pose proof (sin2_cos2 x).
  unfold Rsqr in *.
  lra.
Qed.

Theorem axiom_sin_add : Claim.axiom_sin_add.
Proof. exact sin_plus. Qed.

Theorem axiom_cos_add : Claim.axiom_cos_add.
Proof. exact cos_plus. Qed.

Theorem axiom_right_angles : Claim.axiom_right_angles.
Proof.
  red.
  auto using sin_PI2, cos_PI2, sin_PI, cos_PI.
Qed.

Theorem axiom_sin_positive : Claim.axiom_sin_positive.
Proof. exact sin_gt_0. Qed.

Theorem axiom_sin_nonnegative : Claim.axiom_sin_nonnegative.
Proof. exact sin_ge_0. Qed.

Theorem axiom_acos : Claim.axiom_acos.
Proof.
  intros x low high.
  pose proof (acos_bound x).
  routine.
  now apply cos_acos.
Qed.

Theorem axiom_acos_cos : Claim.axiom_acos_cos.
Proof.
  intros x low high.
  auto using COS_bound, acos_cos.
Qed.

Theorem axiom_atan : Claim.axiom_atan.
Proof.
  intros x.
  pose proof (atan_bound x).
  routine.
  assert (0 < cos (atan x)) by (apply cos_gt_0; lra).
  rewrite <- (tan_atan x) at 2.
  unfold tan.
  by_field.
Qed.

Theorem axiom_factorial_step : Claim.axiom_factorial_step.
Proof.
  intros n H.
  routine.
  pose proof (factorial_next (n - 1)) as next.
  rewrite Z.sub_add in next.
  lia.
Qed.

Theorem axiom_factorial_positive : Claim.axiom_factorial_positive.
Proof.
  intros n H.
  routine.
  apply lt_IZR, factorial_positive.
Qed.

Theorem axiom_binomial : Claim.axiom_binomial.
Proof.
  intros n k low high.
  pose proof (factorial_positive k).
  pose proof (factorial_positive (n - k)).
  routine; [ nonzero | ].
  rewrite <- (binomial_factorials n k), !mult_IZR by lia.
  by_field.
Qed.

Lemma falling_past_zero n k : (0 <= n < Z.of_nat k)%Z -> falling n k = 0%Z.
Proof.
  induction k as [ | k IH ]; intros H; [ lia | ].
  cbn [falling].
  destruct (Z.eq_dec n (Z.of_nat k)); [ nia | ].
  rewrite IH; lia.
Qed.

Theorem axiom_binomial_outside : Claim.axiom_binomial_outside.
Proof.
  intros n k H.
  unfold binomial.
  destruct (Z.ltb_spec k 0); [ reflexivity | ].
  now rewrite falling_past_zero by lia.
Qed.

Theorem axiom_pascal : Claim.axiom_pascal.
Proof. exact pascal. Qed.
