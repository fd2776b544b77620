(* Pairs of independent outcomes, Fubini's theorem, and samples. *)
From PacProofs Require Export Means.

Global Instance image_probability {T U} (f : T -> U) (P : space T) `{is_probability T P} : is_probability (image f P).
Proof.
  split; simpl.
  - exact (image_algebra f (event P)).
  - intros A.
    apply Pr_nonnegative.
  - apply Pr_all.
  - intros A events disjoint.
    apply (Pr_sum (fun i x => A i (f x))); eauto.
Qed.

Section Pairs.
Context {T U} (P : space T) (Q : space U) `{is_probability T P} `{is_probability U Q}.

Lemma measurable_mean F : jointly_measurable P Q F -> (forall x y, 0 <= F x y <= 1) ->
  measurable (event P) (fun x => E Q (fun y => F x y)).
Proof.
  intros HF range.
  eapply measurable_same.
  - apply (Lebesgue.lebesgue_measurable P Q (fun p => F (fst p) (snd p))).
    split; [ assumption | regular ].
  - intros x.
    symmetry.
    apply E_is_lebesgue.
    regular.
Qed.
End Pairs.

#[export] Hint Extern 1 (measurable (event ?P) (fun x => E ?Q (fun y => @?F x y))) =>
  apply (measurable_mean P Q F); [ measure | solve [ intros; cbn beta; auto with range ] ] : measure.

Section Fubini.
Context {T U} (P : space T) (Q : space U) `{is_probability T P} `{is_probability U Q}.

Lemma iterated_lebesgue F : jointly_measurable P Q F -> (forall x y, 0 <= F x y <= 1) ->
  E P (fun x => E Q (fun y => F x y)) = lebesgue P (fun x => lebesgue Q (fun y => F x y)).
Proof.
  intros HF range.
  rewrite E_is_lebesgue with (H := H) by regular.
  f_equal.
  extensionality x.
  apply E_is_lebesgue.
  regular.
Qed.
End Fubini.

Section Product.
Context {T U} (P : space T) (Q : space U) `{is_probability T P} `{is_probability U Q}.

Lemma fubini F : jointly_measurable P Q F -> (forall x y, 0 <= F x y <= 1) ->
  E P (fun x => E Q (fun y => F x y)) = E Q (fun y => E P (fun x => F x y)).
Proof.
  intros HF range.
  rewrite (iterated_lebesgue P Q), (iterated_lebesgue Q P (fun y x => F x y)) by (auto; regular).
  apply (Lebesgue.lebesgue_swap P Q (fun p => F (fst p) (snd p))).
  split; [ assumption | regular ].
Qed.

Lemma both_as_mean C : event (both P Q) C -> Pr (both P Q) C = E Q (fun y => E P (fun x => indicator (C (x, y)))).
Proof.
  intros HC.
  apply E_same.
  intros y.
  symmetry.
  apply E_indicator; regular.
Qed.

Lemma both_swapped C : event (both P Q) C -> Pr (both P Q) C = E P (fun x => Pr Q (fun y => C (x, y))).
Proof.
  intros HC.
  rewrite both_as_mean, <- (fubini (fun x y => indicator (C (x, y)))) by (auto with range; regular).
  apply E_same.
  intros x.
  apply E_indicator; regular.
Qed.

Global Instance both_probability : is_probability (both P Q).
Proof.
  assert (forall C, event (both P Q) C -> Pr (both P Q) C = Lebesgue.product_mass P Q C) as agree.
  { intros C HC.
    rewrite both_as_mean by assumption.
    apply (iterated_lebesgue Q P (fun y x => indicator (C (x, y)))); [ regular | auto with range ]. }
  split.
  - exact _.
  - intros C HC.
    rewrite both_as_mean by assumption.
    apply (E_range Q _ 1).
    auto with range.
  - simpl.
    rewrite Pr_all.
    apply E_constant; [ assumption | lra ].
  - intros C events disjoint.
    rewrite agree by now apply event_some.
    rewrite (functional_extensionality _ _ (fun i => agree (C i) (events i))).
    now apply Lebesgue.product_mass_additive.
Qed.

Lemma Pr_rectangle A B : event P A -> event Q B -> Pr (both P Q) (fun p => A (fst p) /\ B (snd p)) = Pr P A * Pr Q B.
Proof.
  intros HA HB.
  pose proof (Pr_range P A HA) as [ ? _ ].
  rewrite <- (E_indicator Q B), <- E_scale by regular.
  apply E_same.
  intros y.
  simpl.
  indicators.
  - rewrite Rmult_1_r.
    apply Pr_same.
    tauto.
  - rewrite Rmult_0_r.
    apply Pr_none; tauto.
Qed.
End Product.

Global Instance iid_probability {T} (P : space T) `{is_probability T P} m : is_probability (iid P m).
Proof.
  unfold iid.
  induction (Z.to_nat m); simpl; exact _.
Qed.

Lemma update_here {T} (z : Z -> T) k x : update z k x k = x.
Proof.
  unfold update.
  now rewrite Z.eqb_refl.
Qed.

Lemma update_elsewhere {T} (z : Z -> T) k x i : i <> k -> update z k x i = z i.
Proof.
  intros H.
  unfold update.
  now destruct (Z.eqb_spec i k).
Qed.

Section Samples.
Context {T} (P : space T) `{is_probability T P}.

Lemma iid_next m : (0 <= m)%Z -> iid P (m + 1) = image (fun p => update (fst p) (m + 1) (snd p)) (both (iid P m) P).
Proof.
  intros Hm.
  unfold iid.
  replace (Z.to_nat (m + 1)) with (S (Z.to_nat m)) by lia.
  cbn [draws].
  now replace (Z.of_nat (S (Z.to_nat m))) with (m + 1)%Z by lia.
Qed.

Lemma Pr_iid_next m A : (0 <= m)%Z ->
  Pr (iid P (m + 1)) A = Pr (both (iid P m) P) (fun p => A (update (fst p) (m + 1) (snd p))).
Proof.
  intros Hm.
  now rewrite iid_next.
Qed.

Lemma all_with_next (A : Z -> T -> Prop) a m z x :
  (a <= m + 1)%Z -> (forall k, (a <= k <= m + 1)%Z -> A k (update z (m + 1) x k)) <-> (forall k, (a <= k <= m)%Z ->
  A k (z k)) /\ A (m + 1)%Z x.
Proof.
  intros Ha.
  split.
  - intros all.
    split; [ intros k Hk; rewrite <- (update_elsewhere z (m + 1) x) | rewrite <- (update_here z (m + 1) x) ];
      try apply all; lia.
  - intros [ earlier last ] k Hk.
    unfold update.
    destruct (Z.eqb_spec k (m + 1)) as [ -> | ]; [ assumption | apply earlier; lia ].
Qed.

Lemma Pr_box (A : Z -> T -> Prop) m : (forall k, event P (A k)) ->
  Pr (iid P m) (fun z => forall k, (1 <= k <= m)%Z -> A k (z k)) = product_of (fun k => Pr P (A k)) 1 m.
Proof.
  intros events.
  pattern m.
  apply (sum_induction 1); clear m; intros m Hm.
  - rewrite product_empty, <- (Pr_all (P := iid P m)) by lia.
    apply Pr_same.
    intuition lia.
  - intros IH.
    rewrite product_last, <- IH, Pr_iid_next, <- Pr_rectangle; try lia; try regular.
    + apply Pr_same.
      intros p.
      now apply all_with_next.
    + do 2 (measure_step; intro).
      specialize (events i).
      regular.
Qed.

Lemma independence (A : T -> Prop) m : (0 <= m)%Z -> event P A ->
  Pr (iid P m) (fun z => forall k, (1 <= k)%Z -> (k <= m)%Z -> A (z k)) = powerRZ (Pr P A) m.
Proof.
  intros Hm HA.
  rewrite (Pr_same _ _ (fun z => forall k, (1 <= k <= m)%Z -> A (z k))) by intuition.
  rewrite (Pr_box (fun _ => A)) by auto.
  induct m Hm; [ reflexivity | ].
  now rewrite product_last, power_next, IH by lia.
Qed.

(* The sets of samples that are made from events of single draws. *)
Definition of_draws : ((Z -> T) -> Prop) -> Prop := generated (fun B => exists k A, event P A /\ B = fun z => A (z k)).

Global Instance of_draws_algebra : sigma_algebra of_draws.
Proof. apply generated_algebra. Qed.

Lemma map_of_draws {U} S `{sigma_algebra U S} (f : U -> Z -> T) :
  (forall k, measurable_map S (event P) (fun x => f x k)) -> measurable_map S of_draws f.
Proof.
  intros draws.
  apply map_generated; [ assumption | ].
  intros B (k & A & HA & ->).
  now apply draws.
Qed.

Lemma map_entry k : measurable_map of_draws (event P) (fun z => z k).
Proof.
  intros A HA S _ generators.
  apply generators.
  eauto.
Qed.
End Samples.

#[export] Hint Resolve map_entry : measure.
#[export] Hint Extern 2 (measurable_map ?S (of_draws ?P) _) => apply (map_of_draws P S); unfold update; measure :
  measure.

Lemma update_twice {T} (z : Z -> T) k x y : update (update z k y) k x = update z k x.
Proof.
  extensionality i.
  unfold update.
  now destruct (i =? k)%Z.
Qed.

Lemma update_commutes {T} (z : Z -> T) k l x y : k <> l -> update (update z k x) l y = update (update z l y) k x.
Proof.
  intros H.
  extensionality i.
  unfold update.
  destruct (Z.eqb_spec i k), (Z.eqb_spec i l); congruence.
Qed.

Section Redrawing.
Context {T} (P : space T) `{is_probability T P}.

Lemma chance_iid_next m A : (0 <= m)%Z -> of_draws P A -> E (iid P (m + 1)) (fun z => indicator (A z))
  = E P (fun x => E (iid P m) (fun z => indicator (A (update z (m + 1) x)))).
Proof.
  intros Hm HA.
  change A with (fun z => (fun y => A y) z) at 1.
  rewrite E_indicator, Pr_iid_next; try exact _; try assumption.
  - apply E_same.
    intros x.
    symmetry.
    apply E_indicator; regular.
  - apply (event_composed _ A (fun z => z) _ HA).
    regular.
Qed.

(* Any one draw can be taken first. *)
Lemma redraw m k : (1 <= k <= m)%Z -> forall A, of_draws P A ->
  E (iid P m) (fun z => indicator (A z)) = E P (fun x => E (iid P m) (fun z => indicator (A (update z k x)))).
Proof.
  intros [ low high ].
  assert (0 <= m)%Z as Hm by lia.
  revert high.
  induct m Hm; [ lia | ].
  intros high A HA.
  rewrite chance_iid_next by assumption.
  symmetry.
  erewrite E_same; [ | intros x; apply (chance_iid_next m (fun z => A (update z k x))); regular ].
  cbn beta.
  destruct (Z.eq_dec k (m + 1)) as [ -> | earlier ].
  - apply E_same.
    intros x.
    erewrite E_same; [ | intros y; apply E_same; intros z; now rewrite update_twice ].
    apply E_constant, chance_range; exact _.
  - rewrite (fubini P P (fun x y => E (iid P m) (fun z => indicator (A (update (update z (m + 1) y) k x)))));
      [ | regular | auto with range ].
    apply E_same.
    intros y.
    rewrite (IH ltac:(lia) (fun z => A (update z (m + 1) y))) by regular.
    do 2 (apply E_same; intro).
    now rewrite update_commutes by lia.
Qed.

(* Given the first draw, the later ones are still independent. *)
Lemma later_draws (F : T -> T -> R) m : (1 <= m)%Z -> jointly_measurable P P F ->
  Pr (iid P m) (fun z => forall k, (2 <= k)%Z -> (k <= m)%Z -> F (z 1%Z) (z k) = 0)
  = E P (fun x => powerRZ (E P (fun y => indicator (F x y = 0))) (m - 1)).
Proof.
  intros Hm HF.
  rewrite <- E_indicator, (redraw m 1) by (lia || regular).
  apply E_same.
  intros x.
  rewrite !E_indicator by (unfold update; regular).
  rewrite (Pr_same _ _ (fun z => forall k, (1 <= k <= m)%Z -> (2 <= k)%Z -> F x (z k) = 0)).
  2: { intros z.
       rewrite update_here.
       split; intros all k first second; specialize (all k); rewrite update_elsewhere in * by lia; apply all; lia. }
  rewrite (Pr_box P (fun k y => (2 <= k)%Z -> F x y = 0)) by regular.
  induct m Hm.
  - change (1 * Pr P (fun y => (2 <= 1)%Z -> F x y = 0) = 1).
    rewrite (Pr_same P _ (fun _ => True)), Pr_all by lia.
    ring.
  - replace (m + 1 - 1)%Z with (m - 1 + 1)%Z by lia.
    rewrite product_last, power_next, IH by lia.
    f_equal.
    apply Pr_same.
    assert (2 <= m + 1)%Z by lia.
    tauto.
Qed.
End Redrawing.
