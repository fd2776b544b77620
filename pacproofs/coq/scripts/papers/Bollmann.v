(* Lemmas 13 to 15, and their sharper form. All follow from two bounds on the remainder R. *)
From PacProofs Require Import Basics Statements CentralBinomials.

Definition term (i : Z) (x : R) : R := c i * powerRZ x i * powerRZ (1 - x) i.

Lemma term_power i x : (0 <= i)%Z -> term i x = c i * power i (x * (1 - x)).
Proof.
  intros.
  unfold term, power.
  rewrite power_mult by lia.
  ring.
Qed.

Lemma term_next i x : (0 <= i)%Z -> term (i + 1) x = term i x * (4 - 2 / (IZR i + 1)) * (x * (1 - x)).
Proof.
  intros.
  unfold term.
  rewrite c_next, !power_next by lia.
  ring.
Qed.

Lemma term_nonnegative i x : (0 <= i)%Z -> 0 <= x <= 1 -> 0 <= term i x.
Proof.
  intros.
  rewrite term_power by lia.
  apply Rmult_le_pos; [ now apply Rlt_le, c_positive | apply power_nonnegative; [ lia | nra ] ].
Qed.

Lemma term_slope i x : (0 <= i)%Z -> is_derive (term (i + 1)) x ((4 * IZR i + 2) * term i x * (1 - 2 * x)).
Proof.
  intros H.
  eapply is_derive_ext.
  { intros.
    symmetry.
    apply term_power.
    lia. }
  slopes ltac:(now apply power_slope).
  rewrite term_power, c_next by lia.
  apply IZR_le in H.
  unfold power, Rminus.
  by_field.
Qed.

Lemma R_first x : R_ 0 x = 2 * x.
Proof.
  change (1 - (1 - 2 * x) * (0 + 1 * 1 * 1) = 2 * x).
  ring.
Qed.

Lemma R_next j x : (0 <= j)%Z -> R_ (j + 1) x = R_ j x - (1 - 2 * x) * term (j + 1) x.
Proof.
  intros.
  unfold R_, term, c.
  rewrite sum_last by lia.
  ring.
Qed.

Lemma R_ends j : (0 <= j)%Z -> R_ j 0 = 0 /\ R_ j 1 = 2.
Proof.
  intros H.
  induct j H; [ rewrite !R_first | rewrite !R_next, !term_next by lia ]; lra.
Qed.

Lemma R_slope j x : (0 <= j)%Z -> is_derive (R_ j) x ((4 * IZR j + 2) * term j x).
Proof.
  intros H.
  induct j H.
  - eapply is_derive_ext.
    { intros.
      symmetry.
      apply R_first. }
    auto_derive; [ exact I | ].
    change (term 0 x) with (1 * 1 * 1).
    ring.
  - eapply is_derive_ext.
    { intros.
      symmetry.
      now apply R_next. }
    slopes ltac:(first [ exact IH | now apply term_slope ]).
    rewrite term_next by lia.
    push_IZR.
    apply IZR_le in H.
    by_field.
Qed.

Ltac known_slope := idtac; lazymatch goal with |- context [ R_ ] => now apply R_slope | _ => now apply term_slope end.

Lemma R_lower j x : (0 <= j)%Z -> 0 <= x <= 1 -> term (j + 1) x <= R_ j x.
Proof.
  intros H Hx.
  assert (R_ j 0 - term (j + 1) 0 <= R_ j x - term (j + 1) x) as gap.
  { apply (rising (fun t => R_ j t - term (j + 1) t)); [ lra | intros t Ht ].
    exists ((4 * IZR j + 2) * term j t * (2 * t)).
    split; [ slopes known_slope; ring | ].
    pose proof (term_nonnegative j t H ltac:(lra)).
    apply IZR_le in H.
    nonnegative. }
  rewrite (term_next j 0), (proj1 (R_ends j H)) in gap by lia.
  lra.
Qed.

Lemma R_upper j x : (0 <= j)%Z -> 0 <= x < 1 / 2 -> R_ j x <= term (j + 1) x / (1 - 2 * x).
Proof.
  intros H Hx.
  assert (term (j + 1) 0 / (1 - 2 * 0) - R_ j 0 <= term (j + 1) x / (1 - 2 * x) - R_ j x) as gap.
  { apply (rising (fun t => term (j + 1) t / (1 - 2 * t) - R_ j t)); [ lra | intros t Ht ].
    exists (2 * term (j + 1) t / (1 - 2 * t) ^ 2).
    split; [ slopes known_slope; [ lra | by_field ] | ].
    pose proof (term_nonnegative (j + 1) t ltac:(lia) ltac:(lra)).
    nonnegative. }
  rewrite (term_next j 0), (proj1 (R_ends j H)) in gap by lia.
  lra.
Qed.

Lemma R_keeps j x : (0 <= j)%Z -> 0 <= x <= 1 / 2 -> 2 * x * R_ j x <= R_ (j + 1) x.
Proof.
  intros H Hx.
  rewrite R_next by lia.
  pose proof (R_lower j x H ltac:(lra)).
  nra.
Qed.

Lemma R_above_power j x : (0 <= j)%Z -> 0 <= x <= 1 / 2 -> powerRZ (2 * x) j * (2 * x) <= R_ j x.
Proof.
  intros H Hx.
  induct j H; [ rewrite R_first; simpl; lra | ].
  rewrite power_next by lia.
  pose proof (R_keeps j x H Hx).
  nra.
Qed.

Lemma R_above_square j x : (0 <= j)%Z -> 0 <= x <= 1 / 2 -> powerRZ (2 * x) (2 * j) * (2 * x) <= R_ j x.
Proof.
  intros H Hx.
  eapply Rle_trans; [ | now apply R_above_power ].
  apply Rmult_le_compat_r; [ lra | ].
  rewrite power_double by lia.
  apply power_monotone; [ lia | nra ].
Qed.

Lemma R_nonnegative j x : (0 <= j)%Z -> 0 <= x <= 1 -> 0 <= R_ j x.
Proof.
  intros.
  eapply Rle_trans; [ | now apply R_lower ].
  apply term_nonnegative; [ lia | lra ].
Qed.

Lemma R_vanishes j x : (0 <= j)%Z -> 0 <= x < 1 / 2 -> is_lim_seq (fun n => R_ (j + 1 + Z.of_nat n) x) 0.
Proof.
  intros H Hx.
  set (q := 4 * (x * (1 - x))).
  assert (0 <= q < 1) by (unfold q; nra).
  apply is_lim_seq_le_le with (fun _ => 0) (fun n => q ^ n * (powerRZ q (j + 2) / (1 - 2 * x))).
  - intros n.
    split; [ apply R_nonnegative; [ lia | lra ] | ].
    eapply Rle_trans; [ apply R_upper; [ lia | lra ] | ].
    unfold Rdiv.
    rewrite <- Rmult_assoc.
    apply Rmult_le_compat_r; [ nonnegative | ].
    rewrite pow_powerRZ, <- power_add, term_power by lia.
    replace (Z.of_nat n + (j + 2))%Z with (j + 1 + Z.of_nat n + 1)%Z by lia.
    unfold q.
    rewrite power_mult by lia.
    apply Rmult_le_compat_r; [ apply power_nonnegative; [ lia | nra ] | apply hg_central_growth; lia ].
  - apply is_lim_seq_const.
  - rewrite <- (Rmult_0_l (powerRZ q (j + 2) / (1 - 2 * x))).
    apply is_lim_seq_mult', is_lim_seq_const.
    apply is_lim_seq_geom.
    rewrite Rabs_pos_eq; lra.
Qed.

Lemma tail_series j x : (0 <= j)%Z -> 0 <= x < 1 / 2 ->
  is_series (terms_from (fun i => term (i + j) x) 1) (R_ j x / (1 - 2 * x)).
Proof.
  intros H Hx.
  change (is_lim_seq (sum_n (terms_from (fun i => term (i + j) x) 1)) (R_ j x / (1 - 2 * x))).
  apply is_lim_seq_ext with (fun n => (R_ j x - R_ (j + 1 + Z.of_nat n) x) * / (1 - 2 * x)).
  - induction n.
    + rewrite sum_O.
      unfold terms_from.
      rewrite !Z.add_0_r, R_next, (Z.add_comm 1) by lia.
      by_field.
    + rewrite sum_Sn, <- IHn.
      unfold terms_from.
      replace (j + 1 + Z.of_nat (S n))%Z with (j + 1 + Z.of_nat n + 1)%Z by lia.
      replace (1 + Z.of_nat (S n) + j)%Z with (j + 1 + Z.of_nat n + 1)%Z by lia.
      rewrite R_next by lia.
      change plus with Rplus.
      by_field.
  - replace (R_ j x / (1 - 2 * x)) with ((R_ j x - 0) * / (1 - 2 * x)) by by_field.
    apply is_lim_seq_mult', is_lim_seq_const.
    apply is_lim_seq_minus'; [ apply is_lim_seq_const | now apply R_vanishes ].
Qed.

Lemma T_value j x : (0 <= j)%Z -> 0 <= x < 1 / 2 -> T_ j x = R_ j x / (1 - 2 * x).
Proof.
  intros.
  now apply is_series_unique, tail_series.
Qed.

Lemma T_exists j x : (0 <= j)%Z -> 0 <= x < 1 / 2 -> T_defined j x.
Proof.
  intros.
  split; [ routine | eexists; now apply tail_series ].
Qed.

Lemma T_keeps j x : (0 <= j)%Z -> 0 <= x < 1 / 2 -> 2 * x * T_ j x <= T_ (j + 1) x.
Proof.
  intros.
  rewrite !T_value by (lia || lra).
  unfold Rdiv.
  rewrite <- Rmult_assoc.
  apply Rmult_le_compat_r; [ nonnegative | apply R_keeps; [ lia | lra ] ].
Qed.

Lemma partial_sum_below j x p : (0 <= j)%Z -> x < 1 / 2 -> p * (2 * x) <= R_ j x ->
  sum_of (fun i => term i x) 1 j <= 2 * x * (p - 1) / (2 * x - 1).
Proof.
  intros H Hx below.
  assert (sum_of (fun i => term i x) 1 j = (2 * x - R_ j x) / (1 - 2 * x)) as ->.
  { clear below.
    induct j H; [ rewrite sum_empty, R_first by lia | rewrite sum_last, IH, R_next by lia ]; by_field. }
  apply le_by_gap with ((R_ j x - p * (2 * x)) / (1 - 2 * x)); [ by_field | nonnegative ].
Qed.

Theorem hg_remainder : Claim.hg_remainder.
Proof.
  intros j x H.
  destruct (R_ends j H).
  unfold R_defined.
  routine.
  - apply filter_forall.
    routine.
  - eexists.
    now apply R_slope.
  - erewrite is_derive_unique by now apply R_slope.
    fold (c (j + 1)).
    rewrite c_next by lia.
    unfold term.
    apply IZR_le in H.
    by_field.
Qed.

Theorem hg_remainder_bounds : Claim.hg_remainder_bounds.
Proof.
  unfold Claim.hg_remainder_bounds, R_defined.
  routine; [ apply R_lower | apply R_upper ]; routine.
Qed.

Theorem hg_lemma13 : Claim.hg_lemma13.
Proof.
  intros x low high.
  assert (is_series (terms_from (fun i => term i x) 1) (2 * x / (1 - 2 * x))) as total.
  { rewrite <- (R_first x) at 1.
    eapply is_series_ext; [ | now apply tail_series ].
    intros.
    unfold terms_from.
    now rewrite Z.add_0_r. }
  routine; [ eexists; exact total | now apply is_series_unique ].
Qed.

Theorem hg_tail : Claim.hg_tail.
Proof.
  unfold Claim.hg_tail, R_defined.
  routine; [ now apply T_exists | now apply T_value ].
Qed.

Theorem hg_lemma14 : Claim.hg_lemma14.
Proof.
  intros j x H low high.
  conjuncts; try (apply T_exists; routine).
  eapply Rle_trans; [ | apply T_keeps; routine ].
  apply Rmult_le_compat_r; [ | nra ].
  rewrite T_value by routine.
  pose proof (R_nonnegative j x ltac:(lia) ltac:(lra)).
  nonnegative.
Qed.

Theorem hg_lemma15 : Claim.hg_lemma15.
Proof.
  unfold Claim.hg_lemma15.
  routine.
  apply partial_sum_below, R_above_square; routine.
Qed.

Theorem beyond_bollmann : Claim.beyond_bollmann.
Proof.
  unfold Claim.beyond_bollmann.
  routine; try (apply T_exists; routine).
  - now apply T_keeps.
  - apply partial_sum_below, R_above_power; routine.
Qed.
