(* Theorem 6: Theorem 2 for the set of footnote 7, whose vote Lemma 5 ties to its centre. *)
From PacProofs Require Import Gibbs Admissible Projection Eq13.

Section Setting.
Context {Omega} (mu : probability Omega) (n : Z) (X : Omega -> vector) (Y : Omega -> R).
Hypotheses (Hn : (1 <= n)%Z) (labels_measurable : measurable (event mu) Y).
Hypothesis features_measurable : forall i, (1 <= i)%Z -> (i <= n)%Z -> measurable (event mu) (fun omega => X omega i).

Definition loss (v : vector) (omega : Omega) : R := indicator (Y omega * dot_ n (point n v) (X omega) <= 0).

Lemma loss_range v omega : 0 <= loss v omega <= 1.
Proof. apply indicator_range. Qed.

Lemma loss_measurable : jointly_measurable (sphere n) mu loss.
Proof.
  unfold loss, dot_.
  red.
  repeat measure_step.
Qed.

Lemma risk_within_twice_gibbs w H : squared n w = 1 -> symmetric_ n w H -> 0 < E (sphere n) (fun v => H (point n v)) ->
  risk_ n mu X Y w <= 2 * gibbs_risk_ mu (sphere n) loss (fun v => H (point n v)).
Proof.
  intros unit symmetric mass.
  destruct (symmetric) as (range & _ & measured).
  eapply Rle_trans; [ | apply (bayes_within_twice_gibbs mu (sphere n) loss loss_range loss_measurable); auto ].
  apply (chance_monotone mu).
  intros omega.
  now apply (hg_lemma5 w (X omega) n (Y omega) Hn unit).
Qed.
End Setting.

Theorem beyond_margin_bound : Claim.beyond_margin_bound.
Proof.
  intros Omega X Y mu n m delta signs HY HX Hn Hm low high.
  pose proof (IZR_le _ _ Hm).
  pose (prior := {| space_of := sphere n; laws := sphere_probability n |}).
  pose proof (hg_thm2 _ _ (loss n X Y) mu prior m delta (loss_range n X Y) (loss_measurable mu n X Y HY HX) Hm low high)
    as mcallester.
  apply (likely_because (iid mu m) _ _ _ mcallester).
  clear mcallester.
  cbn [space_of prior].
  intros z bound w Gamma unit wide narrow margin.
  destruct (hg_footnote7 w (fun k => X (z k)) (fun k => Y (z k)) n m Gamma) as (Q & symmetric & right & defined & mass);
    auto.
  assert (0 < cap_ (Z.min n (m + 1)) Gamma) as large by (apply cap_positive; lia || lra).
  routine; try positive.
  rewrite <- mass in *.
  eapply Rle_trans; [ now apply (risk_within_twice_gibbs mu n X Y Hn HY HX w Q) | ].
  apply Rmult_le_compat_l; [ lra | ].
  destruct symmetric as (range & _ & measured).
  apply (bound (fun v => Q (point n v))); [ split; [ auto | ] | assumption .. ].
  intros v.
  destruct (right v) as [ | correct ]; [ now left | right ].
  intros k first last.
  now apply indicator_false, Rlt_not_le, correct.
Qed.

Theorem hg_thm6 : Claim.hg_thm6.
Proof.
  intros Omega X Y mu n m delta signs HY HX Hn Hm low high.
  apply (likely_because (iid mu m) _ _ _ (beyond_margin_bound Omega X Y mu n m delta signs HY HX Hn Hm low high)).
  intros z bound w Gamma unit wide narrow margin.
  destruct (bound w Gamma unit wide narrow margin) as [ _ exact_cap ].
  replace (Rmin (IZR m) (IZR n) + 1) with (IZR (Z.min m n + 1)).
  - destruct (hg_eq13 n m (Z.min m n + 1)%Z Gamma delta) as [ defined weaker ]; try assumption; [ lia | ].
    split; [ apply defined | lra ].
  - rewrite plus_IZR.
    destruct (Z.min_spec m n) as [ [ order%IZR_lt -> ] | [ order%IZR_le -> ] ];
      [ rewrite Rmin_left | rewrite Rmin_right ]; lra.
Qed.
