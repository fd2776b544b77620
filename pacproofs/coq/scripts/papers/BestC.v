(* The best C: g is its least value times a rational function and a power, to which Bernoulli's inequality applies. *)
From PacProofs Require Import Basics Statements.

Lemma bernoulli n u : (2 <= n)%Z -> 0 <= u -> 1 + IZR n * (u - 1) + (u - 1) ^ 2 <= powerRZ u n.
Proof.
  intros H Hu.
  induct n H; [ simpl; lra | ].
  rewrite power_next, plus_IZR by lia.
  apply IZR_le in H.
  assert (0 <= (u - 1) ^ 2 * (IZR n - 2 + u + 1)) by nonnegative.
  assert (0 <= (u - 1) ^ 2 * (IZR n - 2 + u)) by nonnegative.
  nra.
Qed.

Lemma exp_le_of x y : 0 < x -> y <= ln x -> exp y <= x.
Proof. intros H [ less | -> ]; [ apply exp_increasing in less | ]; rewrite exp_ln in * by lra; lra. Qed.

Lemma ln_below x : 0 < x -> ln x <= x - 1.
Proof.
  intros.
  pose proof (exp_ineq1_le (ln x)).
  rewrite exp_ln in *; lra.
Qed.

Lemma euler n : (1 <= n)%Z -> powerRZ (1 + 1 / IZR n) n <= e_ <= powerRZ (1 + 1 / IZR n) (n + 1).
Proof.
  intros H.
  pose proof (IZR_le _ _ H).
  set (q := 1 + 1 / IZR n).
  assert (0 < q) by (unfold q; positive).
  split.
  - apply Rnot_lt_le.
    intros less%ln_increasing; [ | apply exp_pos ].
    unfold e_ in less.
    rewrite ln_exp, ln_power in less by routine.
    pose proof (ln_below q ltac:(lra)).
    assert (IZR n * (q - 1) = 1) by (unfold q; by_field).
    nra.
  - apply exp_le_of; [ positive | ].
    rewrite ln_power, plus_IZR by routine.
    pose proof (ln_below (/ q) ltac:(positive)) as bound.
    rewrite ln_Rinv in bound by lra.
    assert ((IZR n + 1) * (1 - / q) = 1) by (unfold q; by_field).
    nra.
Qed.

Theorem fact_bernoulli : Claim.fact_bernoulli.
Proof.
  unfold Claim.fact_bernoulli.
  routine.
  now apply bernoulli.
Qed.

Theorem fact_euler : Claim.fact_euler.
Proof.
  intros n H.
  destruct (euler n H).
  pose proof (IZR_le _ _ H).
  routine.
Qed.

Definition least (m : Z) : R := IZR m * powerRZ (1 + 1 / (IZR m - 1)) (m - 1).
Definition base (m : Z) (a C : R) : R := (1 + a) * (1 + a * C ^ 2) / (1 + a * C) ^ 2 * (IZR m - 1) / IZR m.
Definition weight (m : Z) (a C : R) : R := ((1 + a * C) / (1 - a * C)) ^ 2 / (IZR m - 1).

Lemma root m : (2 <= m)%Z -> exists r, 1 <= r /\ sqrt (IZR m - 1) = r /\ IZR m = r ^ 2 + 1.
Proof.
  intros H%IZR_le.
  exists (sqrt (IZR m - 1)).
  rewrite pow2_sqrt by lra.
  routine.
  rewrite <- sqrt_1 at 1.
  apply sqrt_le_1_alt.
  lra.
Qed.

(* Writes C0 and m in terms of r = sqrt (m - 1). *)
Ltac with_root m H r :=
  let Hroot := fresh in let Hsize := fresh in
  destruct (root m H) as (r & ? & Hroot & Hsize); unfold C0_; rewrite ?Hroot, ?Hsize; clear Hroot Hsize.

Lemma C0_range m : (2 <= m)%Z -> C0_defined m /\ 0 <= C0_ m < 1.
Proof.
  intros H.
  unfold C0_defined.
  with_root m H r.
  routine; [ nra | nonnegative | apply Rlt_div_l; lra ].
Qed.

Lemma g_exists m a C : (1 <= m)%Z -> 0 <= a * C < 1 -> g_defined m a C.
Proof.
  unfold g_defined.
  routine.
  nonzero.
Qed.

Lemma least_positive m : (2 <= m)%Z -> 0 < least m.
Proof.
  intros H%IZR_le.
  unfold least.
  positive.
Qed.

Lemma base_positive m a C : (2 <= m)%Z -> 0 <= a -> 0 <= C -> 0 < base m a C.
Proof.
  intros H%IZR_le Ha HC.
  assert (0 <= a * C /\ 0 <= a * C ^ 2) as [ ] by (split; nonnegative).
  unfold base.
  positive.
Qed.

Lemma g_form m a C : (2 <= m)%Z -> 0 <= a * C < 1 -> g_ m a C = least m * (weight m a C * powerRZ (base m a C) m).
Proof.
  intros H range.
  pose proof (IZR_le _ _ H).
  set (q := 1 + 1 / (IZR m - 1)).
  unfold g_.
  rewrite <- power_mult by lia.
  replace ((1 + a) * (1 + a * C ^ 2)) with (base m a C * q * ((1 + a * C) * (1 + a * C))) by (unfold base, q; by_field).
  rewrite 2 power_mult, <- power_double by lia.
  replace (powerRZ q m) with (powerRZ q (m - 1 + 1)) by (f_equal; lia).
  replace (powerRZ (1 + a * C) (2 * m)) with (powerRZ (1 + a * C) (2 * m - 2 + 1 + 1)) by (f_equal; lia).
  rewrite !power_next by lia.
  unfold least, weight, q.
  by_field.
Qed.

Lemma g_at_C0 m : (2 <= m)%Z -> g_ m 1 (C0_ m) = least m.
Proof.
  intros H.
  destruct (C0_range m H).
  rewrite g_form by routine.
  assert (base m 1 (C0_ m) = 1 /\ weight m 1 (C0_ m) = 1) as [ -> -> ]; [ | rewrite powerRZ_R1; ring ].
  unfold base, weight.
  with_root m H r.
  split; field; routine; nra.
Qed.

Lemma least_between m : (2 <= m)%Z -> e_ * (IZR m - 1) <= least m <= e_ * IZR m.
Proof.
  intros H.
  destruct (euler (m - 1)) as [ low high ]; [ lia | ].
  rewrite power_next in high by lia.
  rewrite minus_IZR in *.
  apply IZR_le in H.
  unfold least.
  split; [ | nra ].
  eapply Rle_trans; [ apply Rmult_le_compat_r; [ lra | exact high ] | right; by_field ].
Qed.

Lemma g_above m C : (2 <= m)%Z -> 0 <= C < 1 -> C <> C0_ m -> least m < g_ m 1 C.
Proof.
  intros H HC other.
  rewrite g_form by routine.
  pose proof (least_positive m H).
  pose proof (IZR_le _ _ H).
  pose proof (bernoulli m _ H (Rlt_le _ _ (base_positive m 1 C H ltac:(lra) ltac:(lra)))) as bound.
  assert (weight m 1 C * (1 + IZR m * (base m 1 C - 1)) = 1) as tangent by (unfold weight, base; by_field).
  assert (0 < weight m 1 C) as weighty by (unfold weight; positive).
  assert (0 < (base m 1 C - 1) ^ 2) as apart.
  { apply pow2_gt_0.
    revert other.
    clear - H HC.
    unfold base.
    with_root m H r.
    intros other.
    replace (_ - 1) with (((r - 1) / (r + 1) - C) * ((r + 1) * (r * (1 - C) + (1 + C)) / ((r ^ 2 + 1) * (1 + C) ^ 2)))
      at 1 by by_field.
    apply Rmult_integral_contrapositive_currified; nonzero. }
  assert (1 < weight m 1 C * powerRZ (base m 1 C) m); [ | nra ].
  revert bound tangent weighty apart.
  generalize (base m 1 C) (weight m 1 C).
  clear.
  intros.
  nra.
Qed.

Theorem css_g_at_c0 : Claim.css_g_at_c0.
Proof.
  intros m H.
  destruct (C0_range m H), (least_between m H).
  pose proof (IZR_le _ _ H).
  pose proof (g_at_C0 m H).
  routine.
  apply g_exists; routine.
Qed.

Theorem css_c0_repaired : Claim.css_c0_repaired.
Proof.
  intros m C H low high.
  destruct (C0_range m H).
  rewrite g_at_C0 by lia.
  pose proof (IZR_le _ _ H).
  assert (g_defined m 1 C /\ g_defined m 1 (C0_ m)) as [ ] by (split; apply g_exists; routine).
  conjuncts; try tauto.
  - intros large%IZR_le.
    routine.
    revert large.
    clear - H.
    with_root m H r.
    intros.
    by_field.
  - destruct (Req_dec C (C0_ m)) as [ -> | other ]; [ rewrite g_at_C0 by lia; lra | now apply Rlt_le, g_above ].
  - intros [ _ other ].
    routine.
    now apply g_above.
Qed.

Theorem css_c0 : ~ Claim.css_c0.
Proof.
  intros given.
  destruct (given 10%Z (1 / 2)) as [ _ wrong ]; [ lia | lra | lra | ].
  revert wrong.
  replace (10 - 1) with (3 * 3) by lra.
  rewrite sqrt_square by lra.
  replace ((10 - 3) / (10 - 2)) with (7 / 8) by lra.
  unfold g_.
  simpl.
  lra.
Qed.
