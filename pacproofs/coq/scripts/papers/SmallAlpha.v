(* Below alpha = 1: the best C for each alpha, and the rule for alpha. *)
From PacProofs Require Import Basics Statements BestC Expansion.

Definition quadratic (m : Z) (a C : R) : R := a * (IZR m - 2) * C ^ 2 - IZR m * (1 + a) * C + (IZR m - 2).

Lemma g_slope_in_C m a C : (2 <= m)%Z -> 0 < a <= 1 -> 0 <= C < 1 ->
  exists w, 0 < w /\ is_derive (g_ m a) C (- w * quadratic m a C).
Proof.
  intros.
  assert (0 <= a * C < 1) by nra.
  assert (0 <= a * (C * (C * 1))) by nonnegative.
  exists (2 * a * g_ m a C / ((1 + a * C ^ 2) * (1 - a * C) * (1 + a * C))).
  split; [ unfold g_; positive | ].
  set (above := powerRZ (1 + a) m).
  set (k := (2 * m - 2)%Z).
  change (g_ m a) with (fun t => above * power m (1 + a * t ^ 2) / (power k (1 + a * t) * (1 - a * t) ^ 2)).
  slopes known_power; [ unfold power; nonzero | ].
  unfold quadratic, k.
  push_IZR.
  normal_powers.
  by_field.
Qed.

Lemma g_between m a x y : (2 <= m)%Z -> 0 < a <= 1 -> 0 <= x < y -> y < 1 ->
  exists t w, x < t < y /\ 0 < w /\ g_ m a y - g_ m a x = - w * quadratic m a t.
Proof.
  intros H Ha Hx Hy.
  destruct (MVT_cor2 (g_ m a) (Derive (g_ m a)) x y) as (t & mean & inside); [ lra | | ].
  - intros t Ht.
    destruct (g_slope_in_C m a t) as (w & _ & slope); routine.
    apply is_derive_Reals, Derive_correct.
    eexists.
    exact slope.
  - destruct (g_slope_in_C m a t) as (w & ? & slope); routine.
    rewrite (is_derive_unique _ _ _ slope) in mean.
    exists t, (w * (y - x)).
    routine.
    positive.
Qed.

Lemma Cbest_root m a : (3 <= m)%Z -> 0 < a <= 1 -> Cbest_defined m a /\ 0 < Cbest_ m a < 1 /\ quadratic m a (Cbest_ m a)
  = 0.
Proof.
  intros H%IZR_le Ha.
  unfold Cbest_defined, Cbest_, quadratic.
  set (M := IZR m) in *.
  set (D := M ^ 2 * _ - _).
  assert (0 < a * (M - 2) /\ 0 < a * (M - 2) ^ 2 /\ 0 < a * (M - 2) * (1 + a)) as (? & ? & ?) by (conjuncts; positive).
  pose proof (pow2_ge_0 (M * (1 + a) - 2 * a * (M - 2))).
  assert (0 <= D) as inside by (unfold D; lra).
  pose proof (pow2_sqrt D inside) as square.
  pose proof (sqrt_pos D).
  set (s := sqrt D) in *.
  unfold D in square.
  assert (s < M * (1 + a)) by (apply Rsqr_incrst_0; [ unfold Rsqr; lra | lra | nonnegative ]).
  assert (M * (1 + a) - 2 * a * (M - 2) < s).
  { apply Rnot_le_lt.
    intros below.
    assert (s ^ 2 <= (M * (1 + a) - 2 * a * (M - 2)) ^ 2) by now apply pow_incr.
    lra. }
  routine; [ positive | apply Rlt_div_l; lra | ].
  transitivity ((s ^ 2 - D) / (4 * a * (M - 2))); [ | rewrite square ]; unfold D; by_field.
Qed.

Theorem beyond_best_c : Claim.beyond_best_c.
Proof.
  intros m a C H Ha small low high.
  destruct (Cbest_root m a H (conj Ha small)) as (? & range & root).
  set (c := Cbest_ m a) in *.
  pose proof (IZR_le _ _ H).
  conjuncts; try tauto.
  intros [ _ other ].
  conjuncts; try assumption; try (apply g_exists; [ lia | clear root; nra ]).
  assert (forall t, t < 1 -> exists v, 0 < v /\ quadratic m a t = v * (c - t)) as factored.
  { intros t Ht.
    exists (IZR m * (1 - a) + 4 * a + a * (IZR m - 2) * (2 - t - c)).
    split; [ | unfold quadratic in *; lra ].
    assert (0 <= IZR m * (1 - a) /\ 0 <= a * (IZR m - 2) * (2 - t - c)) by (split; nonnegative).
    lra. }
  destruct (Rdichotomy _ _ other);
    [ destruct (g_between m a C c) as (t & w & ? & ? & mean) | destruct (g_between m a c C) as (t & w & ? & ? & mean) ];
    routine; destruct (factored t) as (v & ? & product); routine; rewrite product in mean.
  - assert (0 < w * v * (c - t)) by positive.
    lra.
  - assert (0 < w * v * (t - c)) by positive.
    lra.
Qed.

Theorem css_alpha_rule : ~ Claim.css_alpha_rule.
Proof.
  intros given.
  destruct (given 2%Z (1 / 10)) as [ _ wrong ]; routine.
  revert wrong.
  unfold alpha_rule_, C0_, e_.
  replace (2 - 1) with 1 by lra.
  rewrite sqrt_1.
  replace ((1 - 1) / (1 + 1)) with 0 by lra.
  replace (1 - (1 - 1 / 10) / 1) with (1 / 10) by lra.
  pose proof exp_le_3.
  unfold g_.
  simpl.
  rewrite !Rmult_0_l, !Rmult_0_r.
  lra.
Qed.

Lemma g_below m a : (2 <= m)%Z -> 0 <= a <= 1 ->
  g_ m a (C0_ m) <= e_ * IZR m * (4 / (2 + (1 - a) * (sqrt (IZR m - 1) - 1)) ^ 2).
Proof.
  intros H Ha.
  destruct (C0_range m H) as [ _ range ].
  rewrite g_form by (lia || nra).
  pose proof (base_positive m a (C0_ m) H ltac:(lra) ltac:(lra)).
  pose proof (least_positive m H).
  pose proof (IZR_le _ _ H).
  assert (base m a (C0_ m) <= 1 /\ weight m a (C0_ m) <= 4 / (2 + (1 - a) * (sqrt (IZR m - 1) - 1)) ^ 2) as [ ? light ].
  { unfold base, weight.
    clear - H Ha.
    with_root m H r.
    assert (0 <= (1 - a) * (r - 1) /\ 0 <= a * (r - 1) /\ 0 <= a * r) as (? & ? & ?) by (conjuncts; nonnegative).
    split.
    - apply le_by_gap with ((1 - a) * ((1 - a) * (r ^ 2 + 1) + 2 * r * (1 + a)) /
        ((r ^ 2 + 1) * (r + 1 + a * (r - 1)) ^ 2)); [ by_field | ].
      assert (0 <= (1 - a) * (r ^ 2 + 1)) by (apply Rmult_le_pos; nra).
      assert (0 < r ^ 2 + 1) by positive.
      nonnegative.
    - apply le_by_gap with ((1 - a) * (r - 1) * (3 * r + 1 + a * (r - 1)) / (r * (2 + (1 - a) * (r - 1))) ^ 2);
        [ field; routine; nra | nonnegative ]. }
  assert (0 <= weight m a (C0_ m)) by (unfold weight; nonnegative).
  apply Rmult_le_compat; [ lra | nonnegative | now apply least_between | ].
  eapply Rle_trans; [ | exact light ].
  rewrite <- Rmult_1_r.
  apply Rmult_le_compat_l, power_at_most_one; routine.
Qed.

Theorem css_alpha_rule_repaired : Claim.css_alpha_rule_repaired.
Proof.
  intros m epsilon a H low high Ha [ (_ & inside & _ & _) rule ].
  destruct (C0_range m) as [ ? range ]; [ lia | ].
  pose proof (IZR_le _ _ H).
  pose proof (exp_ineq1_le 1) as large.
  fold e_ in large.
  assert (1 < sqrt (IZR m - 1)) by (rewrite <- sqrt_1 at 1; apply sqrt_lt_1_alt; lra).
  assert (1 <= sqrt (e_ / epsilon)) by (rewrite <- sqrt_1; apply sqrt_le_1_alt, Rle_div_r; lra).
  assert (2 * sqrt (e_ / epsilon) - 2 <= (1 - a) * (sqrt (IZR m - 1) - 1)) as far by (apply Rle_div_l; lra).
  assert (a <= 1) as small by (clear rule; nra).
  routine; [ apply g_exists; [ lia | clear - range Ha small; nra ] | ].
  eapply Rle_trans; [ apply g_below; routine | ].
  replace (IZR m * epsilon) with (e_ * IZR m * (4 / (2 * sqrt (e_ / epsilon)) ^ 2))
    by (rewrite Rpow_mult_distr, pow2_sqrt by assumption; by_field).
  apply Rmult_le_compat_l, Rmult_le_compat_l, Rinv_le_contravar, pow_incr; try nonnegative.
  positive.
Qed.
