(* The bound for wide margins, and from it Theorem 6 in l^2. *)
From PacProofs Require Import Averages Statements Vectors SquareSummable WideCap.

Theorem beyond_first_example : Claim.beyond_first_example.
Proof.
  intros Omega C mu m r measured Hm Hr.
  split; [ lia | ].
  change (jointly_measurable mu mu C) in measured.
  set (mass a := E mu (fun omega => indicator (C a omega = 1))).
  assert (measurable (event mu) mass) as mass_measurable by (unfold mass; measure).
  set (escape a omega := indicator (~ (C a omega = 1 /\ mass a < r))).
  assert (forall a omega, escape a omega = 0 <-> C a omega = 1 /\ mass a < r) as caught.
  { intros.
    unfold escape.
    indicators; split; intros; tauto || lra. }
  assert (jointly_measurable mu mu escape) as escape_measurable by (unfold escape; clearbody mass; measure).
  clearbody escape.
  apply (likely_because (iid mu m) _ (fun z => ~ forall k, (2 <= k)%Z -> (k <= m)%Z -> escape (z 1%Z) (z k) = 0)).
  - rewrite (E_indicator (iid mu m)), (Pr_not (iid mu m)), (later_draws mu) by (lia || regular).
    apply Rplus_le_compat_l, Ropp_le_contravar, (mean_at_most mu).
    intros a.
    pose proof (chance_range mu (fun omega => escape a omega = 0)) as [ sign _ ].
    split; [ apply power_nonnegative; lia || easy | ].
    apply power_monotone; [ lia | split; [ assumption | ] ].
    destruct (Rlt_dec (mass a) r) as [ small | large ].
    + apply Rle_trans with (mass a); [ | lra ].
      apply (chance_monotone mu).
      intros omega.
      now rewrite caught.
    + apply (mean_at_most mu).
      intros omega.
      rewrite indicator_false; [ lra | now rewrite caught ].
  - intros z escapes inside.
    apply Rnot_lt_le.
    intros small.
    apply escapes.
    intros k low high.
    apply caught.
    auto.
Qed.

Section Examples.
Context {Omega} (mu : probability Omega) (X : Omega -> vector) (Y : Omega -> R).
Hypotheses (summable : forall omega, in_l2_ (X omega)) (labels_measurable : measurable (event mu) Y).
Hypothesis features_measurable : forall i, (1 <= i)%Z -> measurable (event mu) (fun omega => X omega i).

Lemma near_measurable : jointly_measurable mu mu (fun a omega => indicator (near_ (Y a) (X a) (Y omega) (X omega))).
Proof.
  set (product a b := inner_ (X a) (X b)).
  assert (jointly_measurable mu mu product) as measured.
  { apply (measurable_series _ (fun i p => X (fst p) i * X (snd p) i)); [ measure | ].
    intros p.
    now apply inner_exists. }
  assert (jointly_measurable mu mu (fun a b => indicator (0 < product b b /\ sqrt (product a a) * sqrt (product b b)
    < 2 * Y a * Y b * product a b))) as plain.
  { clearbody product.
    measure. }
  apply (measurable_same _ _ _ plain).
  intros [ a b ].
  simpl.
  f_equal.
  apply boolp.propext.
  unfold near_.
  split; [ | tauto ].
  intros [ long close ].
  conjuncts; auto using inner_exists, length_exists.
Qed.

Lemma risk_outside w (A : Omega -> Prop) : event mu A -> (forall omega, A omega -> 0 < Y omega * inner_ w (X omega)) ->
  risk_l2_ mu X Y w <= 1 - E mu (fun omega => indicator (A omega)).
Proof.
  intros HA right.
  rewrite (E_indicator mu A), <- (Pr_not mu), <- (E_indicator mu) by regular.
  apply (chance_monotone mu).
  intros omega [ _ errs ] inside%right.
  lra.
Qed.
End Examples.

Theorem beyond_wide_margin : Claim.beyond_wide_margin.
Proof.
  intros Omega X Y mu m delta signs summable HY HX Hm low high.
  pose proof (IZR_le _ _ Hm).
  destruct (root_power (m - 1) delta ltac:(lia) low) as [ root%Rlt_le power ].
  rewrite minus_IZR in root, power.
  pose proof (near_measurable mu X Y summable HY HX) as measured.
  set (region a omega := indicator (near_ (Y a) (X a) (Y omega) (X omega))) in measured.
  destruct (beyond_first_example Omega region mu m _ measured Hm root) as [ _ large ].
  rewrite power in large.
  apply (likely_because (iid mu m) _ _ _ large).
  clear large.
  intros z large w Gamma unit wide margin.
  split; [ lra | ].
  pose proof (fun omega => beyond_wide_cap w (X (z 1%Z)) (X omega) (Y (z 1%Z)) (Y omega) Gamma unit (summable _)
    (summable _) (signs _) (signs _) wide (margin 1%Z ltac:(lia) ltac:(lia))) as cap.
  eapply Rle_trans; [ apply (risk_outside mu X Y w (fun omega => region (z 1%Z) omega = 1)) | ].
  - clearbody region.
    regular.
  - intros omega.
    unfold region.
    indicators; [ intros _; now apply cap | lra ].
  - apply Rplus_le_compat_l, Ropp_le_contravar, large.
    intros k first last.
    apply indicator_true, cap, margin; lia.
Qed.

Theorem hg_thm6_infinite : Claim.hg_thm6_infinite.
Proof.
  intros Omega X Y mu m delta signs summable HY HX Hm low high.
  assert (forall w, risk_l2_ mu X Y w <= 1) as at_most_one by (intros; apply (chance_range mu)).
  destruct (Z.eq_dec m 1) as [ single | several ].
  - apply (likely_because (iid mu m) _ (fun _ => True)); [ rewrite (E_indicator (iid mu m)), Pr_all by regular; lra | ].
    intros z _ w Gamma _ positive bounded _.
    specialize (at_most_one w).
    destruct (hg_eq13_infinite m Gamma delta Hm positive bounded low high) as [ [ defined vacuous ] _ ];
      [ now left | routine ].
  - apply (likely_because (iid mu m) _ _ _
      (beyond_wide_margin Omega X Y mu m delta signs summable HY HX ltac:(lia) low high)).
    intros z bound w Gamma unit positive bounded margin.
    specialize (at_most_one w).
    destruct (hg_eq13_infinite m Gamma delta Hm positive bounded low high) as [ narrow weaker ].
    destruct (Rlt_dec (sqrt 3 / 2) Gamma).
    + destruct weaker as [ (_ & _ & defined) weaker ]; [ lia | ].
      destruct (bound w Gamma unit); routine.
    + destruct narrow as [ defined vacuous ]; [ right; lra | routine ].
Qed.
