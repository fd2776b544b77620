(* The derivatives of g in alpha, and the error of the first-order expansion. *)
From PacProofs Require Import Basics Statements BestC.

Lemma power_log_slope n x : (1 <= n)%Z -> 0 < x -> is_derive (power n) x (IZR n * power n x / x).
Proof.
  intros.
  replace n with (n - 1 + 1)%Z by lia.
  evar_last; [ apply power_slope; lia | ].
  unfold power.
  rewrite power_next, plus_IZR by lia.
  by_field.
Qed.

Ltac known_power := apply power_log_slope; [ lia | try positive; nra ].
Ltac normal_powers := unfold power, Rminus, Rdiv; cbn [ pow ].

Definition log_slope (m : Z) (a C : R) : R :=
  IZR m / (1 + a) + IZR m * C ^ 2 / (1 + a * C ^ 2) - (2 * IZR m - 2) * C / (1 + a * C) + 2 * C / (1 - a * C).

Lemma near_slope (a C : R) (P : R -> Prop) :
  0 <= C -> 0 < a -> a * C < 1 -> (forall t, 0 < t -> 0 <= t * C < 1 -> P t) -> locally a P.
Proof.
  intros HC Ha small H.
  set (room := (1 - a * C) / (C + 1)).
  assert (0 < room) by (unfold room; positive).
  assert (room * (C + 1) = 1 - a * C) by (unfold room; by_field).
  apply (near_between a 0 (a + room)); [ lra | ].
  intros.
  apply H; nra.
Qed.

Lemma g_slope m a C : (2 <= m)%Z -> 0 <= C -> 0 < a -> a * C < 1 ->
  is_derive (fun t => g_ m t C) a (g_ m a C * log_slope m a C).
Proof.
  intros.
  assert (0 <= a * C /\ 0 <= a * (C * (C * 1))) as [ ] by (split; nonnegative).
  change (fun t => g_ m t C)
    with (fun t => power m (1 + t) * power m (1 + t * C ^ 2) / (power (2 * m - 2) (1 + t * C) * (1 - t * C) ^ 2)).
  set (k := (2 * m - 2)%Z).
  slopes known_power; [ unfold power; nonzero | ].
  unfold g_, log_slope, k.
  push_IZR.
  normal_powers.
  by_field.
Qed.

Lemma g1_exists m a C : (2 <= m)%Z -> 0 < a -> -1 < C < 1 -> g1_defined m a C.
Proof.
  unfold g1_defined.
  routine.
  nonzero.
Qed.

Lemma g1_slope m C : (2 <= m)%Z -> 0 <= C < 1 ->
  is_derive (fun t => g1_ m t C) 1 (g_ m 1 C * (IZR m / 2 - IZR m * C ^ 2 / (1 + C ^ 2))).
Proof.
  intros.
  assert (0 <= C * C) by nra.
  set (below := powerRZ (1 + C) (2 * m - 2) * (1 - C) ^ 2).
  change (fun t => g1_ m t C) with (fun t => power m (1 + t) * power m (1 + C ^ 2 / t) / below).
  slopes ltac:(rewrite ?Rinv_1; known_power); [ lra | ].
  unfold g_, below.
  normal_powers.
  rewrite Rinv_1, !Rmult_1_l, !Rmult_1_r.
  by_field.
Qed.

Lemma g1_slope_in_C m C : (2 <= m)%Z -> 0 <= C < 1 ->
  is_derive (fun t => g1_ m 1 t) C
    (g_ m 1 C * (2 * IZR m * C / (1 + C ^ 2) - (2 * IZR m - 2) / (1 + C) + 2 / (1 - C))).
Proof.
  intros.
  assert (0 <= C * C) by nra.
  set (above := powerRZ (1 + 1) m).
  set (k := (2 * m - 2)%Z).
  change (fun t => g1_ m 1 t) with (fun t => above * power m (1 + t ^ 2 / 1) / (power k (1 + t) * (1 - t) ^ 2)).
  slopes ltac:(rewrite ?Rinv_1; known_power); [ unfold power; nonzero | ].
  unfold g_, above, k.
  push_IZR.
  normal_powers.
  rewrite Rinv_1, !Rmult_1_l, !Rmult_1_r.
  by_field.
Qed.

Theorem css_dg : Claim.css_dg.
Proof.
  intros m C a H low high Ha small.
  pose proof (g_slope m a C H low Ha small) as slope.
  assert (0 <= a * C /\ 0 <= a * C ^ 2) as [ ] by (split; nonnegative).
  routine; [ | eexists; exact slope | apply g_exists; routine | now apply is_derive_unique ].
  apply (near_slope a C); auto.
  intros.
  apply g_exists; routine.
Qed.

Lemma g_exists_near_one m : (2 <= m)%Z -> locally 1 (fun a : R => C0_defined m /\ g_defined m a (C0_ m)).
Proof.
  intros H.
  destruct (C0_range m H).
  apply (near_slope 1 (C0_ m)); routine.
  apply g_exists; routine.
Qed.

Lemma g_slope_at_one m : (2 <= m)%Z -> is_derive (fun a => g_ m a (C0_ m)) 1 (g_ m 1 (C0_ m) * sqrt (IZR m - 1)).
Proof.
  intros H.
  destruct (C0_range m H).
  evar_last; [ apply g_slope; routine | ].
  f_equal.
  unfold log_slope.
  with_root m H r.
  field.
  routine; nra.
Qed.

Theorem css_dg1 : Claim.css_dg1.
Proof.
  intros m C H low high.
  destruct (C0_range m H) as [ ? range ].
  pose proof (g1_slope m C H (conj low high)) as in_alpha.
  pose proof (g1_slope m _ H range) as at_best.
  pose proof (g1_slope_in_C m _ H range) as in_C.
  pose proof (g_slope_at_one m H) as plain.
  conjuncts; try assumption; try (left; lia); try (eexists; eassumption).
  - intros a Ha.
    assert (a * (C / a) = C) as cancel by by_field.
    routine; [ apply g1_exists | apply g_exists | ]; routine.
    unfold g1_, g_.
    rewrite cancel.
    do 4 f_equal.
    by_field.
  - apply (near_between 1 0 2); routine.
    apply g1_exists; routine.
  - nonzero.
  - erewrite is_derive_unique by exact in_alpha.
    unfold g_.
    rewrite !Rmult_1_l.
    replace (1 + 1) with 2 by lra.
    replace (2 * m - 2)%Z with (2 * m - 3 + 1)%Z by lia.
    assert (forall x, powerRZ x m = powerRZ x (m - 1) * x) as peel by (intros; rewrite <- power_next; f_equal; lia).
    rewrite !peel, power_next by lia.
    assert (0 <= C ^ 2) by nonnegative.
    by_field.
  - apply (near_between _ (-1) 1); routine.
    apply g1_exists; routine.
  - erewrite is_derive_unique by exact in_C.
    apply Rmult_eq_0_compat_l.
    clear - H.
    with_root m H r.
    field.
    routine; nra.
  - now apply g_exists_near_one.
  - apply (near_between 1 0 2); routine.
    apply g1_exists; routine.
  - erewrite is_derive_unique by exact plain.
    erewrite is_derive_unique by exact at_best.
    f_equal.
    clear - H.
    with_root m H r.
    field.
    routine; nra.
Qed.

Lemma g_curvature m : (2 <= m)%Z ->
  is_derive (fun a => Derive (fun t => g_ m t (C0_ m)) a) 1
    (g_ m 1 (C0_ m) * (3 * IZR m / 2 - 2 - sqrt (IZR m - 1) + 1 / IZR m)).
Proof.
  intros H.
  destruct (C0_range m H).
  pose proof (g_slope_at_one m H) as slope.
  pose (f := fun t : R => g_ m t (C0_ m)).
  change (g_ m 1 (C0_ m)) with (f 1).
  change (is_derive f 1 (f 1 * sqrt (IZR m - 1))) in slope.
  apply is_derive_ext_loc with (fun a => f a * log_slope m a (C0_ m)).
  - apply (near_slope 1 (C0_ m)); routine.
    symmetry.
    apply is_derive_unique, g_slope; routine.
  - clearbody f.
    unfold log_slope.
    assert (0 <= C0_ m * C0_ m) by nra.
    slopes ltac:(exact slope); try lra.
    clear - H.
    with_root m H r.
    field.
    routine; nra.
Qed.

(* With a + b = 1, this is the upper bound. As a form in a and b, it has no negative coefficient. *)
Lemma upper_form a b s : 0 <= a -> 0 <= b -> 0 <= s ->
  let T := a + b in let r := s + 1 in let wide := (r + 1) * T + a * s in
  0 <= (T ^ 2 - b * r * T + r ^ 2 * b ^ 2) * r ^ 2 * (2 * T + b * s) ^ 2 * (2 * wide ^ 2 - 4 * a * T * r ^ 2)
       - T ^ 2 * wide ^ 4.
Proof.
  intros Ha Hb Hs.
  cbv zeta.
  ring_simplify.
  repeat (assumption || apply Rplus_le_le_0_compat || apply Rmult_le_pos || apply pow_le);
    first [ exact Rle_0_1 | now apply IZR_le ].
Qed.

Lemma expansion_error m a : (2 <= m)%Z -> 0 <= a <= 1 ->
  1 + (a - 1) * sqrt (IZR m - 1) <= g_ m a (C0_ m) / least m
  <= 1 + (a - 1) * sqrt (IZR m - 1) + (IZR m - 1) * (1 - a) ^ 2.
Proof.
  intros H Ha.
  destruct (C0_range m H) as [ _ range ].
  pose proof (least_positive m H).
  rewrite g_form by (lia || nra).
  pose proof (base_positive m a (C0_ m) H ltac:(lra) ltac:(lra)) as Hu.
  set (u := base m a (C0_ m)) in *.
  replace (least m * _ / least m) with (weight m a (C0_ m) * powerRZ u m) by by_field.
  assert (1 + IZR m * (u - 1) <= powerRZ u m) as low.
  { pose proof (bernoulli m u H ltac:(lra)).
    pose proof (pow2_ge_0 (u - 1)).
    lra. }
  assert (powerRZ u m * (1 - IZR m * (u - 1)) <= 1) as high.
  { apply Rle_trans with (powerRZ u m * powerRZ (/ u) m); [ | rewrite <- power_mult, Rinv_r, powerRZ_R1; routine ].
    apply Rmult_le_compat_l; [ nonnegative | ].
    eapply Rle_trans; [ | apply bernoulli; [ lia | nonnegative ] ].
    apply IZR_le in H.
    apply le_by_gap with (IZR m * (u - 1) ^ 2 / u + (/ u - 1) ^ 2); [ by_field | ].
    apply Rplus_le_le_0_compat; nonnegative. }
  revert low high.
  generalize (powerRZ u m) as p.
  unfold u, base, weight.
  clear - H Ha.
  with_root m H r.
  intros p.
  set (y := (1 - a) * (r - 1)).
  assert (0 <= y) by (unfold y; nonnegative).
  assert (0 <= a * (r - 1)) by nonnegative.
  set (wide := r + 1 + a * (r - 1)).
  assert (0 < wide) by (unfold wide; lra).
  replace ((r ^ 2 + 1) * _) with (4 * a * r ^ 2 / wide ^ 2 - 1) by (unfold wide; by_field).
  replace (_ / (r ^ 2 + 1 - 1)) with (wide ^ 2 / (r ^ 2 * (2 + y) ^ 2)) by (unfold wide, y in *; field; routine; nra).
  intros low high.
  split.
  - eapply Rle_trans; [ | apply Rmult_le_compat_l; [ nonnegative | exact low ] ].
    apply le_by_gap with (y * (y * (3 + y) + (1 - a) * (4 + y)) / (2 + y) ^ 2); [ unfold y in *; by_field | ].
    assert (0 <= y * (3 + y) + (1 - a) * (4 + y)) by nra.
    nonnegative.
  - set (room := 2 * wide ^ 2 - 4 * a * r ^ 2).
    assert (0 < room) by (replace room with (wide ^ 2 + (2 + y) ^ 2 - 4 * a) by (unfold room, wide, y; ring); nra).
    replace (1 - _) with (room / wide ^ 2) in high by (unfold room; by_field).
    apply Rle_div_r in high; [ | unfold Rgt; positive ].
    eapply Rle_trans; [ apply Rmult_le_compat_l; [ nonnegative | exact high ] | ].
    pose proof (upper_form a (1 - a) (r - 1) ltac:(lra) ltac:(lra) ltac:(lra)) as form.
    cbv zeta in form.
    match type of form with 0 <= ?gap => apply le_by_gap with (gap / (r ^ 2 * (2 + y) ^ 2 * room)) end;
      [ | nonnegative ].
    unfold room, wide, y in *.
    by_field.
Qed.

Theorem css_taylor_remainder : Claim.css_taylor_remainder.
Proof.
  intros m a H low high.
  fold (least m).
  destruct (C0_range m H), (expansion_error m a H (conj low high)).
  pose proof (least_positive m H).
  pose proof (IZR_le _ _ H).
  routine; apply g_exists; routine; nra.
Qed.

Lemma scaled_error rho q t u slack : t <= q <= t + u -> 0 <= 1 - slack -> 1 - slack <= rho <= 1 ->
  Rabs (rho * q - t) <= u + Rabs t * slack.
Proof.
  intros.
  apply Rabs_le.
  unfold Rabs.
  destruct (Rcase_abs t); split; nra.
Qed.

Theorem css_taylor : Claim.css_taylor.
Proof.
  intros m a H low high.
  destruct (C0_range m H).
  pose proof (IZR_le _ _ H).
  assert (0 < e_) by apply exp_pos.
  pose proof (g_slope_at_one m H).
  pose proof (g_curvature m H).
  pose proof (g_exists_near_one m H).
  routine; try (eexists; eassumption); try (apply g_exists; routine; nra); try (now apply is_derive_unique).
  - apply (near_slope 1 (C0_ m)); routine; [ | eexists; apply g_slope; routine ].
    apply (near_slope t (C0_ m)); routine.
    apply g_exists; routine.
  - nonzero.
  - pose proof (least_positive m H).
    destruct (least_between m H).
    replace (g_ m a (C0_ m) / _) with (least m / (e_ * IZR m) * (g_ m a (C0_ m) / least m)) by by_field.
    apply scaled_error; [ now apply expansion_error | | split ].
    + apply le_by_gap with ((IZR m - 1) / IZR m); [ by_field | nonnegative ].
    + apply le_by_gap with ((least m - e_ * (IZR m - 1)) / (e_ * IZR m)); [ by_field | nonnegative ].
    + apply Rle_div_l; nra.
Qed.
