(* The facts about means and measurability that the kernel takes as given. *)
From PacProofs Require Import Averages Statements.

Theorem probability_is_sound : Claim.probability_is_sound.
Proof.
  intros T P.
  conjuncts.
  - exact _.
  - intros m A events.
    cbv zeta.
    split; [ | now apply (Pr_box P) ].
    measure_step.
    intros k.
    specialize (events k).
    regular.
  - apply inner_probability.
    exact _.
Qed.

(* The kernel's functions may be partial. Each fact asks that they be defined everywhere. *)
Lemma whole_domain {T} (D : T -> Prop) : (forall x, D x) -> D = fun _ => True.
Proof.
  intros all.
  now apply same_set.
Qed.

Lemma whole_plane {T U} (D : T -> U -> Prop) : (forall x y, D x y) -> D = fun _ _ => True.
Proof.
  intros all.
  extensionality x.
  now apply whole_domain.
Qed.

Lemma in_unit {T} (D : T -> Prop) (f : T -> R) :
  (forall x, (D x /\ 0 <= f x) /\ (D x /\ f x <= 1)) -> (forall x, D x) /\ forall x, 0 <= f x <= 1.
Proof. firstorder. Qed.

Lemma nowhere_zero {T} (f : T -> R) : zero_outside (fun _ => True) f = f.
Proof. now apply everywhere_defined. Qed.

Theorem fact_monotone : Claim.fact_monotone.
Proof.
  intros T f D g D' P [ ->%whole_domain Hf ]%in_unit [ ->%whole_domain Hg ]%in_unit below.
  rewrite !nowhere_zero.
  apply E_monotone; [ exact _ | now exists 1 | ].
  intros x.
  split; [ apply Hf | apply below ].
Qed.

Theorem fact_expectation : Claim.fact_expectation.
Proof.
  intros T f D g D' h D'' P a b c d [ _ Hf ]%in_unit [ _ Hg ]%in_unit [ _ Hh ]%in_unit.
  intros [ ->%whole_domain first ] [ ->%whole_domain second ] [ ->%whole_domain third ] pointwise.
  rewrite !nowhere_zero.
  apply (averaging P); [ now split .. | apply pointwise ].
Qed.

Theorem fact_mean_range : Claim.fact_mean_range.
Proof.
  intros T f D P [ ->%whole_domain range ]%in_unit.
  rewrite nowhere_zero.
  now apply (E_range P).
Qed.

Theorem fact_markov : Claim.fact_markov.
Proof.
  intros T f D P a [ _ range ]%in_unit [ ->%whole_domain measured ] Ha.
  rewrite nowhere_zero.
  apply (likely_because P _ (fun x => a * f x <= 1)); [ | easy ].
  apply (markov P); regular.
Qed.

Theorem fact_fubini : Claim.fact_fubini.
Proof.
  intros T U F D P Q range [ ->%whole_plane measured ].
  rewrite (E_same P _ (fun x => E Q (fun y => F x y))) by (intros; now rewrite nowhere_zero).
  rewrite (fubini P Q F) by (assumption || split; apply range).
  apply E_same.
  intros.
  now rewrite nowhere_zero.
Qed.

Theorem fact_independence : Claim.fact_independence.
Proof.
  intros T f D P m Hm [ ->%whole_domain measured ].
  split; [ lia | ].
  change (measurable (event P) f) in measured.
  rewrite !E_indicator by regular.
  apply (independence P (fun x => True /\ f x = 0)); [ lia | regular ].
Qed.

Theorem fact_first_draw : Claim.fact_first_draw.
Proof.
  intros T F D P m Hm [ ->%whole_plane measured ].
  change (jointly_measurable P P F) in measured.
  rewrite everywhere_defined by (left; lia).
  rewrite (E_same P _ (fun x => powerRZ (E P (fun y => indicator (F x y = 0))) (m - 1))).
  2: { intros x.
       f_equal.
       now apply chance_same. }
  rewrite <- (later_draws P), <- (Pr_not (iid P m)), E_indicator by regular.
  apply Pr_same.
  firstorder.
Qed.

Theorem fact_fatou : Claim.fact_fatou.
Proof.
  intros T G D P c.
  apply (fatou P (fun j x => D j x /\ G j x <= 1)).
Qed.

Theorem fact_measurable_total : Claim.fact_measurable_total.
Proof.
  intros T f D P [ defined measured ].
  now exists f.
Qed.

Theorem fact_measurable_arithmetic : Claim.fact_measurable_arithmetic.
Proof.
  intros T U F D G D' P Q n [ ->%whole_plane HF ] [ ->%whole_plane HG ].
  change (jointly_measurable P Q F) in HF.
  change (jointly_measurable P Q G) in HG.
  conjuncts; try easy; try measure; intros guard; (split; [ firstorder | measure ]).
Qed.

Theorem fact_measurable_sums : Claim.fact_measurable_sums.
Proof.
  intros T U K D P Q m n each.
  conjuncts.
  - intros x y k Hk.
    apply each; lia.
  - red.
    measure_step.
    intros k Hk.
    apply each; lia.
  - red.
    measure_step.
    measure_step.
    intros k.
    measure_step.
    intros low.
    measure_step.
    intros high.
    destruct (each k low high) as [ ->%whole_plane measured ].
    measure_step; [ measure | ].
    measure_step; [ exact measured | measure ].
Qed.

Theorem fact_measurable_series : Claim.fact_measurable_series.
Proof.
  intros T U K D P Q m each converges.
  split; [ assumption | ].
  apply (measurable_series _ (fun k p => K k (fst p) (snd p))); intros; [ now apply each | apply converges ].
Qed.

Theorem fact_measurable_variables : Claim.fact_measurable_variables.
Proof.
  intros T U P Q.
  conjuncts.
  - measure.
  - intros f D [ defined measured ].
    change (measurable (event Q) f) in measured.
    split; [ easy | measure ].
  - intros F D [ defined measured ].
    change (jointly_measurable P Q F) in measured.
    split; [ easy | measure ].
  - intros F D x [ defined measured ].
    change (jointly_measurable P Q F) in measured.
    split; [ easy | measure ].
  - intros F D G D' [ _ measured ] same.
    split; [ apply same | ].
    apply (measurable_same _ _ _ measured).
    intros.
    apply same.
Qed.

Theorem fact_measurable_draws : Claim.fact_measurable_draws.
Proof.
  intros T U F D P Q m k [ defined measured ].
  change (jointly_measurable P Q F) in measured.
  split; [ easy | measure ].
Qed.

Theorem fact_measurable_mean : Claim.fact_measurable_mean.
Proof.
  intros T U F D P Q [ ->%whole_plane measured ] range.
  eapply measurable_same.
  - apply (measurable_mean P Q F measured).
    split; apply range.
  - intros x.
    now rewrite nowhere_zero.
Qed.

Theorem hg_packing : Claim.hg_packing.
Proof.
  intros T Q P N p HN range measured disjoint heavy.
  assert (forall j x, (0 <= j <= N)%Z -> 0 <= sum_of (fun k => Q k x) 1 j <= 1) as unions.
  { intros j x Hj.
    specialize (disjoint x).
    rewrite (sum_split _ 1 j N) in disjoint by lia.
    assert (forall a b, 0 <= sum_of (fun k => Q k x) a b) as sign
      by (intros; apply sum_nonnegative; intros; apply range).
    pose proof (sign 1%Z j).
    pose proof (sign (j + 1)%Z N).
    lra. }
  assert (forall j, (0 <= j <= N)%Z -> fraction P (fun x => sum_of (fun k => Q k x) 1 j)) as union.
  { split; [ measure_step; intros; apply measured; lia | auto ]. }
  enough (forall j, (0 <= j)%Z -> (j <= N)%Z -> IZR j * p <= E P (fun x => sum_of (fun k => Q k x) 1 j)) as masses.
  { eapply Rle_trans; [ apply masses; lia | ].
    apply (mean_at_most P), union.
    lia. }
  intros j Hj.
  induct j Hj; intros below.
  - rewrite Rmult_0_l.
    apply (E_range P _ 1), union.
    lia.
  - rewrite (E_same P _ _ (fun x => sum_last (fun k => Q k x) 1 j ltac:(lia))), plus_IZR.
    specialize (IH ltac:(lia)).
    specialize (heavy (j + 1)%Z ltac:(lia) below).
    destruct (union j) as [ ]; [ lia | ].
    specialize (measured (j + 1)%Z ltac:(lia) below).
    rewrite (E_plus P (fun x => sum_of (fun k => Q k x) 1 j) (fun x => Q (j + 1)%Z x));
      [ lra | split; [ assumption | now exists 1 ] .. ].
Qed.
