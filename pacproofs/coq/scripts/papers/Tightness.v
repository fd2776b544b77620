(* The remark that eq. 19 is within a factor of 2, and its repair. *)
From PacProofs Require Import Basics Enclosing Statements Arcs.

Lemma share_exists n Gamma : (1 <= n)%Z -> 0 < Gamma <= 1 ->
  0 <= 1 - Gamma ^ 2 /\ 1 - sqrt (1 - Gamma ^ 2) <> 0 /\ 0 < 1 / (1 - sqrt (1 - Gamma ^ 2)) /\ 0 < 2 /\
  cap_defined n Gamma /\ cap_ n Gamma <> 0 /\ 0 < 1 / cap_ n Gamma.
Proof.
  intros Hn H.
  pose proof (margin_angle Gamma H).
  pose proof (cap_positive n Gamma Hn H).
  routine; auto using cap_exists; positive.
Qed.

Theorem hg_factor_2_repaired : Claim.hg_factor_2_repaired.
Proof.
  intros n Gamma Hn low high [ _ condition ].
  pose proof (conj low high) as range.
  split; [ apply share_exists; routine | ].
  destruct (margin_angle Gamma range) as (inside%sqrt_sqrt & level & _).
  pose proof (cap_positive n Gamma ltac:(lia) range).
  destruct (cap_between n Gamma ltac:(lia) range) as [ _ most%ln_le ]; [ | assumption ].
  set (s := sqrt (1 - Gamma ^ 2)) in *.
  apply ln_le in condition; [ | positive ].
  replace (1 / (1 - s)) with ((1 + s) / Gamma ^ 2) by (field_simplify_eq; lra).
  rewrite ln_mult, ln_power, ln_pow, minus_IZR in condition by (lia || positive).
  rewrite ln_div, ln_power, minus_IZR in most by (lia || positive).
  rewrite !ln_div, ln_1, ln_pow by positive.
  simpl INR in *.
  lra.
Qed.

(* The whole arc is at most pi, and the last twentieth of a radian of the cap's has a sine above 0.94. *)
Lemma a_large_cap : / 100000 <= cap_ 100 (24 / 25).
Proof.
  destruct (margin_angle (24 / 25) ltac:(lra)) as (_ & _ & angle & cosine & sine).
  pose proof PI_4.
  pose proof PI_RGT_0.
  replace (1 - (24 / 25) ^ 2) with (7 / 25 * (7 / 25)) in cosine by lra.
  rewrite sqrt_square in cosine by lra.
  rewrite cap_as_share by lia.
  set (phi := rim _) in *.
  pose proof (sin_lt_x phi ltac:(lra)).
  assert (94 / 100 <= sin (phi - / 20)) as steep by (rewrite sin_minus, sine, cosine; interval with (i_prec 40)).
  destruct (arc_mean_value (100 - 2) (phi - / 20) phi) as (t & inside & mean); [ lia | lra | ].
  destruct (first_quadrant (phi - / 20) t) as [ rising _ ]; try lra.
  assert (/ 1000 <= powerRZ (sin t) (100 - 2)).
  { apply Rle_trans with (powerRZ (94 / 100) 98); [ interval with (i_prec 40) | apply power_monotone; lia || lra ]. }
  assert (0 < arc_ (100 - 2) (phi - / 20) /\ 0 < arc_ (100 - 2) PI) as [ ] by (split; apply arc_positive; lia || lra).
  pose proof (arc_step (100 - 2) 0 PI ltac:(lia) ltac:(lra) ltac:(lra) ltac:(lra)) as whole.
  rewrite arc_zero in whole.
  apply Rle_div_r; lra.
Qed.

Theorem hg_factor_2 : ~ Claim.hg_factor_2.
Proof.
  intros printed.
  destruct (printed 100%Z (24 / 25)) as [ _ within ]; try lia; try lra.
  pose proof a_large_cap as large.
  rewrite (ln_div 1 (cap_ _ _)), ln_1 in within by lra.
  apply ln_le in large; [ | lra ].
  assert (-12 < ln (/ 100000)) by interval with (i_prec 40).
  assert (24 < (100 - 2) * ln (1 / (1 - sqrt (1 - (24 / 25) ^ 2))) + ln 2) by interval with (i_prec 40).
  lra.
Qed.
