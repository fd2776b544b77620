(* Eq. 20 and 21, the closed form of S, and Theorem 10. With x = (1 - cos theta)/2, the integral is a multiple of R. *)
From PacProofs Require Import Basics Statements Arcs CentralBinomials Bollmann.

Lemma odds_positive i j : (1 <= i)%Z -> 0 < product_of (fun k => 2 * IZR k - 1) i j.
Proof.
  intros.
  apply product_positive.
  intros k Hk.
  assert (1 <= IZR k) by (apply IZR_le; lia).
  lra.
Qed.

Lemma evens_positive j : 0 < product_of (fun k => 2 * IZR k) 1 j.
Proof.
  apply product_positive.
  intros k Hk.
  assert (1 <= IZR k) by (apply IZR_le; lia).
  lra.
Qed.

Lemma B_exists j i : (0 <= i)%Z -> B_defined j i.
Proof.
  intros.
  apply Rgt_not_eq, odds_positive.
  lia.
Qed.

Lemma B_value j i : (0 <= i)%Z -> (i <= j)%Z -> B_ j i = powerRZ 4 j * c i / (powerRZ 4 i * c j).
Proof.
  intros Hi Hj.
  pose proof (c_positive i Hi).
  induct j Hj.
  - unfold B_.
    rewrite !product_empty by lia.
    by_field.
  - pose proof (odds_positive (i + 1) j ltac:(lia)).
    pose proof (c_positive j ltac:(lia)).
    assert (0 <= IZR j) by (apply IZR_le; lia).
    transitivity (B_ j i * (2 * IZR j + 2) / (2 * IZR j + 1)).
    + unfold B_.
      rewrite !product_last by lia.
      rewrite (plus_IZR j).
      by_field.
    + rewrite IH, c_next, power_next by lia.
      by_field.
Qed.

Theorem hg_eq21 : Claim.hg_eq21.
Proof.
  intros j i Hi Hj.
  fold (c i) (c j).
  pose proof (B_exists j i Hi).
  pose proof (c_positive i Hi).
  pose proof (c_positive j ltac:(lia)).
  pose proof (odds_positive 1 i ltac:(lia)).
  pose proof (odds_positive 1 j ltac:(lia)).
  pose proof (evens_positive i).
  pose proof (factorial_positive i).
  pose proof (factorial_positive j).
  pose proof (factorial_positive (2 * j)).
  routine; try nonzero.
  - transitivity (B_ j 0 / B_ i 0); [ rewrite !B_value, c_zero by lia | unfold B_; simpl Z.add ]; by_field.
  - rewrite B_value, !c_factorials by lia.
    by_field.
  - now apply B_value.
Qed.

Definition scale (j : Z) : R := powerRZ 4 j / ((2 * IZR j + 1) * c j).
Definition primitive (j : Z) (theta : R) : R := scale j * R_ j ((1 - cos theta) / 2).

Lemma scale_positive j : (0 <= j)%Z -> 0 < scale j.
Proof.
  intros H.
  pose proof (c_positive j H).
  apply IZR_le in H.
  unfold scale.
  positive.
Qed.

Lemma even_power i theta : (0 <= i)%Z ->
  powerRZ (sin theta) (2 * i) = powerRZ 4 i * term i ((1 - cos theta) / 2) / c i.
Proof.
  intros H.
  pose proof (c_positive i H).
  rewrite power_double, term_power by lia.
  replace (sin theta * sin theta) with (4 * ((1 - cos theta) / 2 * (1 - (1 - cos theta) / 2))).
  - rewrite power_mult by lia.
    unfold power.
    by_field.
  - pose proof (sin2_cos2 theta).
    unfold Rsqr in *.
    lra.
Qed.

Lemma primitive_slope j theta : (0 <= j)%Z -> is_derive (primitive j) theta (powerRZ (sin theta) (2 * j + 1)).
Proof.
  intros H.
  unfold primitive.
  slopes known_slope.
  rewrite power_next, even_power by lia.
  pose proof (c_positive j H).
  apply IZR_le in H.
  unfold scale, Rminus, Rdiv.
  by_field.
Qed.

Theorem hg_eq20 : Claim.hg_eq20.
Proof.
  intros j theta H.
  pose proof (IZR_le _ _ H).
  pose proof (c_positive j H).
  match goal with |- context [ Derive ?f _ ] => assert (is_derive f theta (powerRZ (sin theta) (2 * j + 1)))
    as slope end.
  { apply is_derive_ext with (fun t => primitive j t - scale j); [ | slopes ltac:(now apply primitive_slope); ring ].
    intros t.
    rewrite (sum_scale (powerRZ 4 j / c j) (fun i => term i ((1 - cos t) / 2))).
    - as_reals.
      unfold primitive, scale, R_, term, c in *.
      by_field.
    - intros i Hi.
      pose proof (c_positive i ltac:(lia)).
      rewrite even_power, B_value by lia.
      by_field. }
  routine; [ | eexists; exact slope | now apply is_derive_unique ].
  apply filter_forall.
  routine.
  apply B_exists.
  lia.
Qed.

Lemma odd_integral j phi : (0 <= j)%Z ->
  is_RInt (fun t => powerRZ (sin t) (2 * j + 1)) 0 phi (scale j * R_ j ((1 - cos phi) / 2)).
Proof.
  intros H.
  evar_last.
  - apply (is_RInt_derive (primitive j)); intros; [ now apply primitive_slope | apply sine_power_continuous; lia ].
  - change (primitive j phi - primitive j 0 = primitive j phi).
    unfold primitive.
    rewrite cos_0.
    replace ((1 - 1) / 2) with 0 by lra.
    rewrite (proj1 (R_ends j H)).
    ring.
Qed.

Lemma S_value j x : (0 <= j)%Z -> 0 <= x <= 1 -> S_ j x = scale j * R_ j x.
Proof.
  intros.
  unfold S_.
  erewrite is_RInt_unique by now apply odd_integral.
  rewrite cos_acos by lra.
  do 2 f_equal.
  lra.
Qed.

Lemma S_exists j x : (0 <= j)%Z -> 0 <= x <= 1 -> S_defined j x.
Proof.
  unfold S_defined.
  routine.
  eexists.
  now apply odd_integral.
Qed.

Theorem hg_s_closed_form : Claim.hg_s_closed_form.
Proof.
  intros j x H low high.
  pose proof (IZR_le _ _ H).
  pose proof (c_positive j H).
  routine; [ now apply S_exists | nonzero | ].
  rewrite S_value by auto.
  unfold scale, R_, c.
  ring.
Qed.

Theorem hg_thm10 : Claim.hg_thm10.
Proof.
  intros j x H low high.
  pose proof (scale_positive j H).
  pose proof (R_above_square j x H ltac:(lra)) as above.
  rewrite <- power_next in above by lia.
  assert (0 < powerRZ (2 * x) (2 * j + 1)) as least by positive.
  assert (0 < R_ j x) by lra.
  erewrite is_RInt_unique by now apply odd_integral.
  rewrite S_value, cos_PI by routine.
  replace ((1 - -1) / 2) with 1 by lra.
  rewrite (proj2 (R_ends j H)).
  routine; try positive; try nonzero.
  - eexists.
    now apply odd_integral.
  - apply S_exists; routine.
  - apply ln_le in above; [ | exact least ].
    rewrite ln_power, plus_IZR, mult_IZR in above by routine.
    rewrite !ln_div, ln_1, !(ln_mult (scale j)) by positive.
    lra.
Qed.
