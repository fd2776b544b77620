(* Theorem 2, its sharper form, and Lemma 3. *)
From PacProofs Require Export Averages Statements.

Lemma power_tangent n u : (0 <= n)%Z -> 0 < u -> 1 + IZR n * (1 - 1 / u) <= powerRZ u n.
Proof.
  intros Hn Hu.
  rewrite <- (exp_ln (powerRZ u n)), ln_power by (assumption || positive).
  eapply Rle_trans; [ | apply exp_ineq1_le ].
  apply IZR_le in Hn.
  pose proof (exp_ineq1_le (- ln u)) as tangent.
  rewrite exp_Ropp, exp_ln in tangent by assumption.
  nra.
Qed.

(* A bounded stand-in for (1 - risk)^(-m), divided by j^m. *)
Definition weight (m j : Z) (risk : R) : R := powerRZ (1 / (1 + IZR j * (1 - risk))) m.
#[export] Hint Unfold weight : measure.

Lemma weight_range m j risk : (1 <= m)%Z -> (1 <= j)%Z -> 0 <= risk <= 1 -> 0 <= weight m j risk <= 1.
Proof.
  intros Hm Hj%IZR_le range.
  assert (0 <= IZR j * (1 - risk)) by nra.
  apply power_range; [ lia | ].
  split; [ nonnegative | apply Rle_div_l; lra ].
Qed.
#[export] Hint Resolve weight_range : range.

Lemma weight_of_survivor m j risk p : (1 <= m)%Z -> (1 <= j)%Z -> 0 <= p <= 1 - risk ->
  weight m j risk * powerRZ p m <= 1 / powerRZ (IZR j) m.
Proof.
  intros Hm Hj%IZR_le range.
  assert (0 <= IZR j * (1 - risk)) by nra.
  apply (Rle_div_r _ 1); [ unfold Rgt; positive | ].
  unfold weight.
  rewrite <- !power_mult by lia.
  apply power_at_most_one; [ lia | ].
  split; [ nonnegative | ].
  replace (_ * p * IZR j) with (p * IZR j / (1 + IZR j * (1 - risk))) by by_field.
  apply Rle_div_l; nra.
Qed.

Lemma weight_above_tangent m j risk rho : (1 <= m)%Z -> (1 <= j)%Z -> risk <= 1 -> rho <= 1 ->
  weight m j rho * (1 + IZR m * IZR j / (1 + IZR j * (1 - rho)) * (risk - rho)) <= weight m j risk.
Proof.
  intros Hm Hj%IZR_le first second.
  assert (0 <= IZR j * (1 - risk) /\ 0 <= IZR j * (1 - rho)) as [ ] by nra.
  set (ratio := (1 + IZR j * (1 - rho)) / (1 + IZR j * (1 - risk))).
  replace (weight m j risk) with (weight m j rho * powerRZ ratio m).
  2: { unfold weight, ratio.
       rewrite <- power_mult by lia.
       f_equal.
       by_field. }
  apply Rmult_le_compat_l; [ unfold weight; nonnegative | ].
  eapply Rle_trans; [ right | apply power_tangent; [ lia | unfold ratio; positive ] ].
  unfold ratio.
  by_field.
Qed.

Lemma root_below_base m x y : (1 <= m)%Z -> 0 < x -> 0 < y -> x <= powerRZ y m -> real_power x (1 / IZR m) <= y.
Proof.
  intros Hm Hx Hy below%ln_le; [ | assumption ].
  rewrite ln_power in below by (assumption || lia).
  apply IZR_le in Hm.
  unfold real_power.
  destruct (Rlt_dec 0 x); [ | lra ].
  rewrite <- (exp_ln y) by assumption.
  apply Rnot_lt_le.
  intros above%exp_lt_inv.
  replace (1 / IZR m * ln x) with (ln x / IZR m) in above by lra.
  apply Rlt_div_r in above; lra.
Qed.

Lemma root_above_tangent m x : 0 < x -> 1 - real_power x (1 / m) <= - (1 / m * ln x).
Proof.
  intros Hx.
  unfold real_power.
  destruct (Rlt_dec 0 x); [ | lra ].
  pose proof (exp_ineq1_le (1 / m * ln x)).
  lra.
Qed.

Section Learning.
Context {Theta Omega} (mu : space Omega) (nu : space Theta) `{is_probability Omega mu} `{is_probability Theta nu}.
Variable L : Theta -> Omega -> R.
Hypotheses (loss_range : forall v omega, 0 <= L v omega <= 1) (loss_measurable : jointly_measurable nu mu L).

Notation risk v := (E mu (fun omega => L v omega)).
Notation survives m v z := (forall k, (1 <= k)%Z -> (k <= m)%Z -> L v (z k) = 0).

Lemma risk_range v : 0 <= risk v <= 1.
Proof. in_range. Qed.

Lemma Phi_value m j z : (1 <= m)%Z -> (1 <= j)%Z ->
  Phi_ mu nu L m j z = E nu (fun v => indicator (survives m v z) * weight m j (risk v)).
Proof.
  intros Hm Hj%IZR_le.
  unfold Phi_.
  rewrite everywhere_defined; [ reflexivity | ].
  intros v.
  pose proof (risk_range v).
  split; [ nra | lia ].
Qed.

Lemma evidence_is_fraction m j : (1 <= m)%Z -> (1 <= j)%Z -> fraction (iid mu m) (fun z => Phi_ mu nu L m j z).
Proof.
  intros Hm Hj.
  rewrite (functional_extensionality _ _ (fun z => Phi_value m j z Hm Hj)).
  split; [ | in_range ].
  apply (measurable_mean (iid mu m) nu (fun z v => indicator (survives m v z) * weight m j (risk v)));
    [ regular | in_range ].
Qed.

Lemma survival m v : (1 <= m)%Z -> exists p, 0 <= p <= 1 - risk v /\ E (iid mu m) (fun z => indicator (survives m v z))
  = powerRZ p m.
Proof.
  intros Hm.
  exists (E mu (fun omega => indicator (L v omega = 0))).
  conjuncts.
  - apply (chance_range mu).
  - enough (0 <= -1 * E mu (fun omega => indicator (L v omega = 0)) + -1 * risk v + 1) by lra.
    apply (averaging_two mu); try fractional.
    intros omega.
    specialize (loss_range v omega).
    indicators; lra.
  - rewrite (E_indicator mu), (E_indicator (iid mu m)) by regular.
    apply (independence mu (fun omega => L v omega = 0)); [ lia | regular ].
Qed.

Lemma mean_evidence m j : (1 <= m)%Z -> (1 <= j)%Z -> E (iid mu m) (fun z => Phi_ mu nu L m j z)
  <= 1 / powerRZ (IZR j) m.
Proof.
  intros Hm Hj.
  rewrite (E_same _ _ _ (fun z => Phi_value m j z Hm Hj)).
  rewrite (fubini (iid mu m) nu (fun z v => indicator (survives m v z) * weight m j (risk v)));
    [ | regular | in_range ].
  apply (mean_at_most nu).
  intros v.
  split; [ apply (E_range (iid mu m) _ 1); in_range | ].
  rewrite (E_same _ _ _ (fun z => Rmult_comm _ _)), (E_scale (iid mu m));
    [ | apply weight_range; auto using risk_range | regular ].
  destruct (survival m v Hm) as (p & range & ->).
  now apply weight_of_survivor.
Qed.

Section Sets.
Variable Q : Theta -> R.
Hypotheses (members : forall v, 0 <= Q v <= 1) (set_measurable : measurable (event nu) Q) (has_mass :
  0 < E nu (fun v => Q v)).

Lemma gibbs_as_mean_risk : E nu (fun v => Q v * risk v) = gibbs_risk_ mu nu L Q * E nu (fun v => Q v).
Proof.
  unfold gibbs_risk_.
  rewrite (fubini mu nu (fun omega v => Q v * L v omega)); [ | regular | in_range ].
  rewrite (E_same nu (fun v => E mu _) (fun v => Q v * risk v)); [ by_field | ].
  intros v.
  apply (E_scale mu); [ apply members | regular ].
Qed.

Lemma gibbs_at_most_one : gibbs_risk_ mu nu L Q <= 1.
Proof.
  enough (E nu (fun v => Q v * risk v) <= E nu (fun v => Q v)) as means by (rewrite gibbs_as_mean_risk in means; nra).
  apply (E_monotone nu); [ now exists 1 | ].
  intros v.
  specialize (members v).
  pose proof (risk_range v).
  nra.
Qed.

(* Jensen's inequality. *)
Lemma evidence_of_a_set m j z : (1 <= m)%Z -> (1 <= j)%Z -> (forall v, Q v = 0 \/ survives m v z) ->
  E nu (fun v => Q v) / powerRZ (1 + IZR j * (1 - gibbs_risk_ mu nu L Q)) m <= Phi_ mu nu L m j z.
Proof.
  intros Hm Hj consistent.
  rewrite Phi_value by assumption.
  pose proof gibbs_at_most_one as bounded.
  pose proof gibbs_as_mean_risk as spent.
  set (rho := gibbs_risk_ mu nu L Q) in *.
  set (slope := IZR m * IZR j / (1 + IZR j * (1 - rho))).
  assert (0 <= IZR j * (1 - rho)) by (apply IZR_le in Hj; nra).
  replace (_ / powerRZ _ m) with (weight m j rho * E nu (fun v => Q v)).
  2: { unfold weight, Rdiv.
       rewrite Rmult_1_l, powerRZ_inv'.
       ring. }
  enough (0 <= 1 * E nu (fun v => indicator (survives m v z) * weight m j (risk v)) + - weight m j rho *
    (1 - slope * rho) * E nu (fun v => Q v) + - weight m j rho * slope * E nu (fun v => Q v * risk v) + 0) as means
    by (rewrite spent in means; lra).
  apply (averaging nu); try fractional.
  intros v.
  pose proof (risk_range v) as range.
  specialize (members v).
  pose proof (weight_range m j _ Hm Hj range).
  destruct (consistent v) as [ -> | survivor ]; [ indicators; lra | ].
  rewrite indicator_true by assumption.
  pose proof (weight_above_tangent m j (risk v) rho Hm Hj ltac:(lra) bounded) as tangent.
  fold slope in tangent.
  apply (Rmult_le_compat_l (Q v)) in tangent; [ | lra ].
  assert (Q v * weight m j (risk v) <= weight m j (risk v)) by nra.
  lra.
Qed.

Lemma gibbs_from_evidence m z delta : (1 <= m)%Z -> 0 < delta -> (forall v, Q v = 0 \/ survives m v z) ->
  (forall n, (1 <= n)%Z -> exists j, (n <= j)%Z /\ delta * powerRZ (IZR j) m * Phi_ mu nu L m j z <= 1) ->
  gibbs_risk_ mu nu L Q <= 1 - real_power (delta * E nu (fun v => Q v)) (1 / IZR m).
Proof.
  intros Hm Hd consistent often.
  pose proof gibbs_at_most_one as bounded.
  enough (real_power (delta * E nu (fun v => Q v)) (1 / IZR m) <= 1 - gibbs_risk_ mu nu L Q) by lra.
  apply (le_by_fractions _ _ 1 Rlt_0_1).
  intros n Hn.
  pose proof (lt_IZR _ _ Hn).
  destruct (often n) as (j & late & small); [ lia | ].
  pose proof (evidence_of_a_set m j z Hm ltac:(lia) consistent) as jensen.
  apply IZR_le in late.
  set (x := 1 - gibbs_risk_ mu nu L Q) in *.
  assert (0 <= x) by (unfold x; lra).
  assert (0 < 1 / IZR j) by positive.
  apply Rle_trans with (x + 1 / IZR j); [ | pose proof (Rinv_le_contravar _ _ Hn late); lra ].
  apply root_below_base; [ assumption | positive | lra | ].
  replace (1 + IZR j * x) with (IZR j * (x + 1 / IZR j)) in jensen by by_field.
  rewrite power_mult in jensen by lia.
  assert (0 < powerRZ (IZR j) m /\ 0 < powerRZ (x + 1 / IZR j) m) as [ ] by (split; positive).
  apply Rle_div_l in jensen; [ | unfold Rgt; positive ].
  apply (Rmult_le_compat_l delta) in jensen; nra.
Qed.

Lemma bayes_within_twice_gibbs : bayes_risk_ mu nu L Q <= 2 * gibbs_risk_ mu nu L Q.
Proof.
  unfold gibbs_risk_, bayes_risk_.
  set (mass := E nu (fun v => Q v)) in *.
  unfold Rdiv.
  rewrite <- Rmult_assoc.
  apply Rle_div_r; [ assumption | ].
  enough (0 <= 2 * E mu (fun omega => E nu (fun v => Q v * L v omega)) + - mass * E mu (fun omega =>
    indicator (mass <= 2 * E nu (fun v => Q v * L v omega))) + 0) by lra.
  apply (averaging_two mu); try fractional.
  intros omega.
  assert (0 <= E nu (fun v => Q v * L v omega) <= 1) by in_range.
  indicators; lra.
Qed.
End Sets.

Lemma gibbs_bound m delta : (1 <= m)%Z -> 0 < delta ->
  1 - delta <= E (iid mu m) (fun z => indicator (forall Q,
    consistent_ m z L Q -> measurable (event nu) Q -> 0 < E nu (fun v => Q v) ->
    gibbs_risk_ mu nu L Q <= 1 - real_power (delta * E nu (fun v => Q v)) (1 / IZR m))).
Proof.
  intros Hm Hd.
  eapply (likely_because (iid mu m)).
  - apply (fatou (iid mu m) (fun j z => delta * powerRZ (IZR j) m * Phi_ mu nu L m j z <= 1)).
    intros j Hj.
    pose proof (mean_evidence m j Hm Hj) as small.
    destruct (evidence_is_fraction m j Hm Hj) as [ measured range ].
    assert (0 < powerRZ (IZR j) m) by (apply IZR_le in Hj; positive).
    eapply Rle_trans; [ | apply (markov (iid mu m) (fun z => Phi_ mu nu L m j z));
      [ split; [ assumption | now exists 1 ] | nonnegative ] ].
    apply Rle_div_r in small; [ nra | assumption ].
  - intros z often Q [ members consistent ] measured mass.
    now apply (gibbs_from_evidence Q members measured mass m z).
Qed.
End Learning.

Theorem beyond_gibbs_evidence : Claim.beyond_gibbs_evidence.
Proof.
  intros Theta Omega L mu nu m j range measured Hm Hj.
  destruct (evidence_is_fraction mu nu L range measured m j Hm Hj).
  pose proof (IZR_le _ _ Hj).
  conjuncts; try assumption; [ lia | nonzero | now apply (mean_evidence mu nu) ].
Qed.

Theorem beyond_gibbs_jensen : Claim.beyond_gibbs_jensen.
Proof.
  intros Theta Omega L Q mu nu m j z range measured Hm Hj [ members consistent ] HQ mass.
  unfold gibbs_risk_defined.
  pose proof (gibbs_at_most_one mu nu L range measured Q members HQ mass).
  assert (0 <= IZR j * (1 - gibbs_risk_ mu nu L Q)) by (apply IZR_le in Hj; nra).
  routine; [ nonzero | now apply (evidence_of_a_set mu nu) ].
Qed.

Theorem beyond_gibbs : Claim.beyond_gibbs.
Proof.
  intros Theta Omega L mu nu m delta range measured Hm low high.
  pose proof (IZR_le _ _ Hm).
  apply (likely_because (iid mu m) _ _ _ (gibbs_bound mu nu L range measured m delta Hm low)).
  intros z bound Q consistent HQ mass.
  unfold gibbs_risk_defined.
  routine; [ left; positive | now apply bound ].
Qed.

Theorem hg_thm2 : Claim.hg_thm2.
Proof.
  intros Theta Omega L mu nu m delta range measured Hm low high.
  pose proof (IZR_le _ _ Hm).
  apply (likely_because (iid mu m) _ _ _ (gibbs_bound mu nu L range measured m delta Hm low)).
  intros z bound Q consistent HQ mass.
  unfold gibbs_risk_defined.
  routine; try positive.
  eapply Rle_trans; [ now apply bound | ].
  eapply Rle_trans; [ apply root_above_tangent; positive | ].
  assert (0 <= ln (IZR m)) by (rewrite <- ln_1; apply ln_le; lra).
  assert (0 < 1 / IZR m) by positive.
  rewrite !ln_div, ln_1, ln_pow, ln_mult by positive.
  simpl INR.
  nra.
Qed.

Theorem hg_lemma3 : Claim.hg_lemma3.
Proof.
  intros Theta Omega L Q mu nu range measured members HQ mass.
  split; [ red; lra | now apply (bayes_within_twice_gibbs mu nu) ].
Qed.
