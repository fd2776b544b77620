(* Means of measurable functions with values between 0 and 1, which are all that the papers need. *)
From PacProofs Require Export Independence.

Definition fraction {T} (P : space T) (f : T -> R) : Prop := measurable (event P) f /\ forall x, 0 <= f x <= 1.

Ltac in_range := solve [ intros; cbn beta; auto 7 with range ].
Ltac fractional := first [ assumption | split; [ regular | in_range ] ].

Lemma chance_same {T} (P : space T) (A B : T -> Prop) :
  (forall x, A x <-> B x) -> E P (fun x => indicator (A x)) = E P (fun x => indicator (B x)).
Proof.
  intros same.
  apply E_same.
  intros x.
  specialize (same x).
  indicators; tauto.
Qed.

Lemma power_range x n : (0 <= n)%Z -> 0 <= x <= 1 -> 0 <= powerRZ x n <= 1.
Proof.
  intros.
  split; [ now apply power_nonnegative | now apply power_at_most_one ].
Qed.

Section Averages.
Context {T} (P : space T) `{is_probability T P}.
Implicit Types f g h : T -> R.

Lemma E_complement f : fraction P f -> E P (fun x => 1 - f x) = 1 - E P f.
Proof.
  intros [ measured range ].
  assert (forall x, 0 <= 1 - f x <= 1) by (intros x; specialize (range x); lra).
  enough (E P (fun x => 1 - f x + f x) = 1) as whole by (rewrite E_plus in whole by regular; lra).
  rewrite (E_same P _ (fun _ => 1)) by (intros; ring).
  apply E_constant; [ assumption | lra ].
Qed.

(* A multiple of either sign, raised so that it is not negative. *)
Lemma E_raised a f : fraction P f ->
  random_variable P (fun x => a * f x + Rabs a) /\ E P (fun x => a * f x + Rabs a) = a * E P f + Rabs a.
Proof.
  intros Hf.
  destruct (Hf) as [ measured range ].
  split.
  { split; [ measure | ].
    exists (2 * Rabs a).
    intros x.
    specialize (range x).
    split_Rabs; nra. }
  destruct (Rle_dec 0 a).
  - rewrite Rabs_right, E_plus, E_scale, E_constant by (lra || regular).
    reflexivity.
  - assert (forall x, 0 <= 1 - f x <= 1) by (intros x; specialize (range x); lra).
    rewrite Rabs_left, (E_same P _ (fun x => - a * (1 - f x))) by (intros; lra).
    rewrite E_scale, E_complement by (assumption || regular).
    ring.
Qed.

Lemma averaging a f b g c h d : fraction P f -> fraction P g -> fraction P h ->
  (forall x, 0 <= a * f x + b * g x + c * h x + d) -> 0 <= a * E P f + b * E P g + c * E P h + d.
Proof.
  intros [ Hf first ]%(E_raised a) [ Hg second ]%(E_raised b) [ Hh third ]%(E_raised c) pointwise.
  assert (forall f g, random_variable P f -> random_variable P g -> random_variable P (fun x => f x + g x)) as sum.
  { intros u v [ ] [ ].
    split; [ now apply (measurable_plus (event P)) | now apply bounded_plus ]. }
  pose proof (sum _ _ Hf Hg) as two.
  pose proof (sum _ _ two Hh) as [ _ three ].
  cbn beta in three.
  set (least := Rmax 0 (Rabs a + Rabs b + Rabs c - d)).
  assert (Rabs a + Rabs b + Rabs c - d <= least) by apply Rmax_r.
  enough (E P (fun _ => least) <= E P (fun x => a * f x + Rabs a + (b * g x + Rabs b) + (c * h x + Rabs c))) as means.
  - rewrite E_constant, (E_plus P _ _ two Hh), (E_plus P _ _ Hf Hg) in means by (assumption || apply Rmax_l).
    lra.
  - apply E_monotone; [ assumption .. | ].
    intros x.
    split; [ apply Rmax_l | ].
    destruct three as [ B range ].
    specialize (range x).
    specialize (pointwise x).
    apply Rmax_lub; lra.
Qed.

Lemma averaging_two a f b g d : fraction P f -> fraction P g ->
  (forall x, 0 <= a * f x + b * g x + d) -> 0 <= a * E P f + b * E P g + d.
Proof.
  intros Hf Hg pointwise.
  enough (0 <= a * E P f + b * E P g + 0 * E P g + d) by lra.
  apply averaging; try assumption.
  intros x.
  specialize (pointwise x).
  lra.
Qed.

Lemma mean_at_most f c : (forall x, 0 <= f x <= c) -> E P f <= c.
Proof.
  intros range.
  now apply E_range.
Qed.

(* One set is likely because it holds another. *)
Lemma likely_because p (A B : T -> Prop) :
  p <= E P (fun x => indicator (A x)) -> (forall x, A x -> B x) -> p <= E P (fun x => indicator (B x)).
Proof.
  intros likely inside%(chance_monotone P).
  lra.
Qed.

(* Each set can be replaced by an event inside it. *)
Lemma fatou (A : Z -> T -> Prop) c : (forall j, (1 <= j)%Z -> c <= E P (fun x => indicator (A j x))) ->
  c <= E P (fun x => indicator (forall n, (1 <= n)%Z -> exists j, (n <= j)%Z /\ A j x)).
Proof.
  intros each.
  assert (forall j, exists B, event P B /\ c <= Pr P B /\ forall x, B x -> A (Z.max j 1) x) as inside.
  { intros j.
    apply (inner_probability P), each.
    lia. }
  destruct (boolp.choice inside) as [ B HB ].
  assert (forall j, event P (B j)) as events by apply HB.
  apply (likely_because c (fun x => forall n, exists j, (n <= j)%Z /\ B j x)).
  - rewrite (E_indicator P).
    + apply (infinitely_often P); intros; apply HB.
    + do 2 (measure_step; intro).
      apply (event_and (event P)); [ measure | apply events ].
  - intros x often n Hn.
    destruct (often n) as (j & late & happens).
    exists (Z.max j 1).
    split; [ lia | now apply HB ].
Qed.
End Averages.
