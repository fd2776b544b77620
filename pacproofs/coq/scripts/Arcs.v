(* The integrals of powers of the sine, which give the share of the sphere that a cap covers. *)
From PacProofs Require Import Basics Statements.

Lemma sine_power_continuous p (theta : R) : (0 <= p)%Z -> continuous (fun t => powerRZ (sin t) p) theta.
Proof.
  intros.
  apply continuous_ext with (fun t => sin t ^ Z.to_nat p); [ intros; now rewrite power_nat | ].
  apply (ex_derive_continuous (fun t => sin t ^ Z.to_nat p)).
  now auto_derive.
Qed.

Lemma arc_exists p phi : (0 <= p)%Z -> arc_defined p phi.
Proof.
  split; [ auto | ].
  apply (ex_RInt_continuous (V := R_CompleteNormedModule)).
  intros.
  now apply sine_power_continuous.
Qed.

Lemma arc_slope p (phi : R) : (0 <= p)%Z -> is_derive (arc_ p) phi (powerRZ (sin phi) p).
Proof.
  intros H.
  apply (integral_slope (fun t => powerRZ (sin t) p)).
  intros.
  now apply sine_power_continuous.
Qed.

Ltac arc_slopes :=
  slopes ltac:(idtac; lazymatch goal with |- context [ arc_ ] => apply arc_slope | _ => apply power_slope end; lia).

Lemma arc_zero p : arc_ p 0 = 0.
Proof. apply (RInt_point (V := R_CompleteNormedModule)). Qed.

Lemma arc_mean_value p a b : (0 <= p)%Z -> a < b -> exists t, a < t < b /\ arc_ p b - arc_ p a
  = powerRZ (sin t) p * (b - a).
Proof.
  intros Hp H.
  destruct (MVT_cor2 (arc_ p) (fun t => powerRZ (sin t) p) a b H) as (t & mean & inside); [ | eauto ].
  intros.
  now apply is_derive_Reals, arc_slope.
Qed.

Lemma arc_positive p phi : (0 <= p)%Z -> 0 < phi <= PI -> 0 < arc_ p phi.
Proof.
  intros Hp H.
  destruct (arc_mean_value p 0 phi) as (t & inside & mean); try tauto.
  rewrite arc_zero in mean.
  assert (0 < powerRZ (sin t) p) by (apply powerRZ_lt, sin_gt_0; lra).
  nra.
Qed.

Lemma arc_step p a b : (0 <= p)%Z -> 0 <= a -> a < b -> b <= PI -> 0 <= arc_ p b - arc_ p a <= b - a.
Proof.
  intros Hp Ha H Hb.
  destruct (arc_mean_value p a b Hp H) as (t & inside & ->).
  assert (0 <= sin t <= 1) by (split; [ apply sin_ge_0; lra | apply SIN_bound ]).
  pose proof (power_nonnegative (sin t) p Hp ltac:(lra)).
  pose proof (power_at_most_one (sin t) p Hp ltac:(lra)).
  nra.
Qed.

Lemma level (f : R -> R) a b : a <= b -> (forall x, a <= x <= b -> is_derive f x 0) -> f a = f b.
Proof.
  intros [ less | -> ] flat; [ | reflexivity ].
  destruct (MVT_cor2 f (fun _ => 0) a b less) as (t & mean & _); [ | lra ].
  intros.
  now apply is_derive_Reals, flat.
Qed.

Lemma arc_reflected p phi : (0 <= p)%Z -> 0 <= phi -> arc_ p (PI - phi) = arc_ p PI - arc_ p phi.
Proof.
  intros Hp H.
  enough (arc_ p (PI - 0) + arc_ p 0 = arc_ p (PI - phi) + arc_ p phi) as same
    by (rewrite Rminus_0_r, arc_zero in same; lra).
  apply (level (fun t => arc_ p (PI - t) + arc_ p t)); [ assumption | ].
  intros t _.
  arc_slopes.
  change (PI + - t) with (PI - t).
  rewrite sin_PI_x.
  ring.
Qed.

Lemma hemisphere p : (0 <= p)%Z -> arc_ p PI = 2 * arc_ p (PI / 2).
Proof.
  intros Hp.
  pose proof PI_RGT_0.
  pose proof (arc_reflected p (PI / 2) Hp ltac:(lra)) as half.
  replace (PI - PI / 2) with (PI / 2) in half; lra.
Qed.

(* A function whose slope changes sign once, from + to -, lies above the lower of its ends. *)
Lemma above_ends (f weight q : R -> R) b x : 0 <= x <= b -> 0 <= f 0 -> 0 <= f b ->
  (forall t, 0 <= t <= b -> is_derive f t (weight t * q t) /\ 0 <= weight t) ->
  (forall s t, 0 <= s -> s <= t -> t <= b -> q t <= q s) -> 0 <= f x.
Proof.
  intros Hx start finish slopes falling.
  destruct (Rle_dec 0 (q x)).
  - apply Rle_trans with (f 0); [ assumption | ].
    apply rising; [ lra | ].
    intros t Ht.
    destruct (slopes t) as [ slope sign ]; [ lra | ].
    eexists.
    split; [ exact slope | ].
    assert (q x <= q t) by (apply falling; lra).
    nra.
  - apply Rle_trans with (f b); [ assumption | ].
    apply Ropp_le_cancel, (rising (fun t => - f t)); [ lra | ].
    intros t Ht.
    destruct (slopes t) as [ slope sign ]; [ lra | ].
    eexists.
    split; [ exact (is_derive_opp _ _ _ slope) | ].
    assert (q t <= q x) by (apply falling; lra).
    unfold opp.
    simpl.
    nra.
Qed.

Lemma first_quadrant s t : 0 <= s -> s <= t -> t <= PI / 2 -> 0 <= sin s <= sin t /\ 0 <= cos t <= cos s.
Proof.
  intros.
  pose proof PI_RGT_0.
  conjuncts; [ apply sin_ge_0 | apply sin_incr_1 | apply cos_ge_0 | apply cos_decr_1 ]; lra.
Qed.

Lemma arc_lower p phi : (0 <= p)%Z -> 0 <= phi <= PI / 2 -> arc_ p (PI / 2) * powerRZ (1 - cos phi) (p + 1)
  <= arc_ p phi.
Proof.
  intros Hp H.
  pose proof PI_RGT_0.
  pose proof (arc_positive p (PI / 2) Hp ltac:(lra)) as whole.
  pose proof (IZR_le _ _ Hp).
  set (K := arc_ p (PI / 2)) in *.
  enough (0 <= arc_ p phi - K * power (p + 1) (1 - cos phi)) by (unfold power in *; lra).
  apply (above_ends (fun t => arc_ p t - K * power (p + 1) (1 - cos t)) (fun t => powerRZ (sin t) p)
    (fun t => 1 - K * (IZR p + 1) * (powerRZ (sin t / (1 + cos t)) p * sin t)) (PI / 2)); [ assumption | | | | ].
  - unfold power.
    rewrite arc_zero, cos_0, power_next by assumption.
    lra.
  - unfold power.
    rewrite cos_PI2, Rminus_0_r, powerRZ_R1.
    fold K.
    lra.
  - intros t Ht.
    destruct (first_quadrant t t) as [ [ ? _ ] [ ? _ ] ]; try lra.
    split; [ | now apply power_nonnegative ].
    arc_slopes.
    replace (1 + - cos t) with (sin t * (sin t / (1 + cos t))); [ rewrite power_mult by assumption; ring | ].
    pose proof (sin2_cos2 t).
    unfold Rsqr in *.
    field_simplify_eq; lra.
  - intros s t Hs order Ht.
    destruct (first_quadrant s t Hs order Ht) as [ sines cosines ].
    assert (0 <= sin s / (1 + cos s) <= sin t / (1 + cos t)) as tangents.
    { split; [ nonnegative | ].
      apply Rmult_le_compat; try nonnegative.
      apply Rinv_le_contravar; lra. }
    apply Rplus_le_compat_l, Ropp_le_contravar, Rmult_le_compat_l; [ nonnegative | ].
    apply Rmult_le_compat; try lra; [ now apply power_nonnegative | now apply power_monotone ].
Qed.

Lemma arc_upper p phi : (0 <= p)%Z -> 0 <= phi <= PI / 2 -> arc_ p phi <= arc_ p (PI / 2) * powerRZ (sin phi) (p + 1).
Proof.
  intros Hp H.
  pose proof PI_RGT_0.
  pose proof (arc_positive p (PI / 2) Hp ltac:(lra)) as whole.
  pose proof (IZR_le _ _ Hp).
  set (K := arc_ p (PI / 2)) in *.
  enough (0 <= K * power (p + 1) (sin phi) - arc_ p phi) by (unfold power in *; lra).
  apply (above_ends (fun t => K * power (p + 1) (sin t) - arc_ p t) (fun t => powerRZ (sin t) p)
    (fun t => K * (IZR p + 1) * cos t - 1) (PI / 2)); [ assumption | | | | ].
  - unfold power.
    rewrite arc_zero, sin_0, power_next by assumption.
    lra.
  - unfold power.
    rewrite sin_PI2, powerRZ_R1.
    fold K.
    lra.
  - intros t Ht.
    split; [ arc_slopes; ring | apply power_nonnegative, sin_ge_0; lia || lra ].
  - intros s t Hs order Ht.
    apply Rplus_le_compat_r, Rmult_le_compat_l; [ nonnegative | now apply first_quadrant ].
Qed.

Definition rim (Gamma : R) : R := acos (sqrt (1 - Gamma ^ 2)).

Lemma margin_angle Gamma : 0 < Gamma <= 1 ->
  0 <= 1 - Gamma ^ 2 /\ 0 <= sqrt (1 - Gamma ^ 2) < 1 /\ 0 < rim Gamma <= PI / 2 /\
  cos (rim Gamma) = sqrt (1 - Gamma ^ 2) /\ sin (rim Gamma) = Gamma.
Proof.
  intros H.
  assert (0 <= 1 - Gamma ^ 2) as inside by nra.
  pose proof (sqrt_sqrt _ inside) as square.
  pose proof (sqrt_pos (1 - Gamma ^ 2)).
  assert (sqrt (1 - Gamma ^ 2) < 1) by nra.
  pose proof PI_RGT_0.
  pose proof (acos_bound (sqrt (1 - Gamma ^ 2))) as range.
  pose proof (cos_acos (sqrt (1 - Gamma ^ 2)) ltac:(lra)) as cosine.
  fold (rim Gamma) in range, cosine.
  routine.
  - destruct range as [ [ | zero ] _ ]; [ assumption | ].
    rewrite <- zero, cos_0 in cosine.
    lra.
  - apply cos_decr_0; try lra.
    rewrite cos_PI2.
    lra.
  - pose proof (sin2_cos2 (rim Gamma)).
    pose proof (sin_ge_0 (rim Gamma) ltac:(lra) ltac:(lra)).
    unfold Rsqr in *.
    nra.
Qed.

Lemma cap_exists k Gamma : 0 < Gamma <= 1 -> cap_defined k Gamma.
Proof.
  intros H.
  pose proof (margin_angle Gamma H).
  pose proof PI_RGT_0.
  unfold cap_defined.
  conjuncts; try lra; try (apply arc_exists; lia).
  apply Rgt_not_eq, arc_positive; lia || lra.
Qed.

Lemma cap_of_a_line Gamma : cap_ 1 Gamma = 1 / 2.
Proof.
  unfold cap_.
  indicators; lia || lra.
Qed.

Lemma cap_as_share k Gamma : (2 <= k)%Z -> cap_ k Gamma = arc_ (k - 2) (rim Gamma) / arc_ (k - 2) PI.
Proof.
  intros H.
  unfold cap_, rim.
  rewrite Z.max_l by lia.
  indicators; lia || lra.
Qed.

Lemma cap_between k Gamma : (1 <= k)%Z -> 0 < Gamma <= 1 ->
  powerRZ (1 - sqrt (1 - Gamma ^ 2)) (k - 1) / 2 <= cap_ k Gamma <= powerRZ Gamma (k - 1) / 2.
Proof.
  intros Hk H.
  destruct (Z.eq_dec k 1) as [ -> | ]; [ rewrite cap_of_a_line; simpl; lra | ].
  destruct (margin_angle Gamma H) as (_ & _ & angle & cosine & sine).
  assert (0 <= k - 2)%Z as Hp by lia.
  pose proof (arc_lower (k - 2) (rim Gamma) Hp ltac:(lra)) as lower.
  pose proof (arc_upper (k - 2) (rim Gamma) Hp ltac:(lra)) as upper.
  rewrite cosine in lower.
  rewrite sine in upper.
  pose proof (arc_positive (k - 2) (PI / 2) Hp ltac:(lra)).
  rewrite cap_as_share, hemisphere by lia.
  replace (k - 1)%Z with (k - 2 + 1)%Z by lia.
  split; [ apply (Rle_div_r _ (arc_ _ _)) | apply (Rle_div_l (arc_ _ _)) ]; lra.
Qed.

Lemma cap_positive k Gamma : (1 <= k)%Z -> 0 < Gamma <= 1 -> 0 < cap_ k Gamma.
Proof.
  intros Hk H.
  pose proof (margin_angle Gamma H).
  eapply Rlt_le_trans; [ | now apply cap_between ].
  positive.
Qed.

Theorem hg_arc_positive : Claim.hg_arc_positive.
Proof.
  intros p phi Hp low high.
  auto using arc_exists, arc_positive.
Qed.

Theorem hg_hemisphere : Claim.hg_hemisphere.
Proof.
  intros p Hp.
  auto using arc_exists, hemisphere.
Qed.

Theorem hg_cap_rim : Claim.hg_cap_rim.
Proof.
  intros Gamma low high.
  pose proof (margin_angle Gamma (conj low high)).
  unfold rim in *.
  lra.
Qed.

Theorem hg_cap_bound : Claim.hg_cap_bound.
Proof.
  intros k Gamma Hk low high.
  pose proof (margin_angle Gamma (conj low high)).
  conjuncts; [ lra | left; lia | now apply cap_exists | now apply cap_between ].
Qed.
