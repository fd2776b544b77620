(* Theorem 9, and the mass of the cone about a classifier. *)
From PacProofs Require Export SphereFacts.

#[export] Hint Unfold in_cone_ : measure.

Theorem hg_cap_mass : Claim.hg_cap_mass.
Proof.
  intros w n c Hn unit low high.
  pose proof PI_RGT_0.
  assert (0 < arc_ (n - 2) PI) by (apply arc_positive; lia || lra).
  routine; try (apply arc_exists; lia).
  rewrite chance_of_cap, <- (any_cap n (acos c)), cos_acos by (apply acos_bound || lia || lra).
  by_field.
Qed.

Theorem hg_thm9 : Claim.hg_thm9.
Proof.
  intros w n gamma Hn unit low high.
  set (c := 1 - gamma ^ 2 / 2).
  assert (-1 <= c < 1) as range by (unfold c; nra).
  rewrite (chance_same _ _ (fun v => c < dot_ n w (point n v))).
  2: { intros v.
       rewrite distance_expanded, point_unit by lia.
       unfold c.
       lra. }
  destruct (hg_cap_mass w n c Hn unit ltac:(lra) ltac:(lra)) as [ (_ & part & whole & nonzero) -> ].
  assert (0 < arc_ (n - 2) (acos c)).
  { apply arc_positive; [ lia | ].
    destruct (acos_bound c) as [ [ | zero ] ]; [ lra | ].
    pose proof (cos_acos c ltac:(lra)) as cosine.
    rewrite <- zero, cos_0 in cosine.
    lra. }
  routine; [ | by_field ].
  apply Rmult_integral_contrapositive_currified; [ lra | now apply Rinv_neq_0_compat ].
Qed.

Theorem hg_cone_mass : Claim.hg_cone_mass.
Proof.
  intros w n Gamma Hn unit low high.
  split; [ now apply cap_exists | ].
  destruct (margin_angle Gamma (conj low high)) as (inside%sqrt_sqrt & level & _).
  rewrite (chance_same _ _ (fun v => sqrt (1 - Gamma ^ 2) < dot_ n w (point n v))).
  2: { intros v.
       unfold in_cone_.
       rewrite point_unit by assumption.
       split; intros; conjuncts; nra. }
  destruct (Z.eq_dec n 1) as [ -> | ].
  - rewrite chance_of_cap, cap_of_a_line by assumption.
    apply half_of_a_line.
    lra.
  - rewrite cap_as_share by lia.
    apply hg_cap_mass; lia || lra.
Qed.
