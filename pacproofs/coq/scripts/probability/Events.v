(* Events and measurable functions are closed under the usual operations. The tactic "measure" applies these lemmas. *)
From Coq Require Export FunctionalExtensionality.
From mathcomp.classical Require boolp.
From PacProofs Require Export Basics Limits Probability.

Global Existing Instances events laws.

Lemma same_set {T} (A B : T -> Prop) : (forall x, A x <-> B x) -> A = B.
Proof.
  intros H.
  extensionality x.
  apply boolp.propext, H.
Qed.

Lemma event_same {T} (S : (T -> Prop) -> Prop) (A B : T -> Prop) : S A -> (forall x, A x <-> B x) -> S B.
Proof. now intros H <-%same_set. Qed.

Lemma measurable_same {T} S (f g : T -> R) : measurable S f -> (forall x, f x = g x) -> measurable S g.
Proof. now intros H <-%functional_extensionality. Qed.

Lemma small_fraction epsilon : 0 < epsilon -> exists n, 0 < IZR n /\ 1 < IZR n * epsilon.
Proof.
  intros H.
  exists (up (1 / epsilon)).
  destruct (archimed (1 / epsilon)) as [ above _ ].
  assert (0 < 1 / epsilon) by positive.
  split; [ lra | now apply Rlt_div_l ].
Qed.

Lemma fraction_between a b : a < b -> exists p q, a < IZR p / IZR q < b.
Proof.
  intros H.
  destruct (small_fraction (b - a)) as (q & Hq & small); [ lra | ].
  exists (up (a * IZR q)), q.
  destruct (archimed (a * IZR q)).
  split; [ apply Rlt_div_r | apply Rlt_div_l ]; lra.
Qed.

Section Closure.
Context {T} (S : (T -> Prop) -> Prop) `{sigma_algebra T S}.
Implicit Types (A B : T -> Prop) (f g : T -> R).

Lemma event_constant (P : Prop) : S (fun _ => P).
Proof.
  destruct (classic P); [ apply (event_same S _ _ event_all) | apply (event_same S _ _ (event_not _ event_all)) ];
    tauto.
Qed.

Lemma event_or A B : S A -> S B -> S (fun x => A x \/ B x).
Proof.
  intros HA HB.
  eapply event_same; [ apply (event_some (fun i => match i with O => A | _ => B end)); now intros [ ] | ].
  intros x.
  split; [ intros [ [ ] ]; auto | intros [ ]; [ now exists O | now exists 1%nat ] ].
Qed.

Lemma event_and A B : S A -> S B -> S (fun x => A x /\ B x).
Proof.
  intros HA%event_not HB%event_not.
  apply (event_same S _ _ (event_not _ (event_or _ _ HA HB))).
  intros x.
  tauto.
Qed.

Lemma event_implies A B : S A -> S B -> S (fun x => A x -> B x).
Proof.
  intros HA%event_not HB.
  apply (event_same S _ _ (event_or _ _ HA HB)).
  intros x.
  tauto.
Qed.

Lemma event_exists (A : Z -> T -> Prop) : (forall i, S (A i)) -> S (fun x => exists i, A i x).
Proof.
  intros HA.
  eapply event_same.
  - apply (event_some (fun i x => A (Z.of_nat i) x \/ A (- Z.of_nat i)%Z x)).
    intros.
    now apply event_or.
  - intros x.
    split; [ intros [ i [ ] ]; eauto | ].
    intros [ i Hi ].
    exists (Z.abs_nat i).
    destruct (Z_le_dec 0 i); [ left | right ]; match goal with |- A ?j x => now replace j with i by lia end.
Qed.

Lemma event_forall (A : Z -> T -> Prop) : (forall i, S (A i)) -> S (fun x => forall i, A i x).
Proof.
  intros HA.
  eapply event_same; [ apply event_not, (event_exists (fun i x => ~ A i x)); intros; now apply event_not | ].
  intros x.
  split; [ intros none i; apply NNPP; eauto | intros all [ i Hi ]; auto ].
Qed.

Lemma event_given (P : Prop) A : (P -> S A) -> S (fun x => P -> A x).
Proof.
  intros HA.
  destruct (classic P); [ apply (event_same S A) | apply (event_same S _ _ event_all) ]; tauto.
Qed.

Lemma event_lt f g : measurable S f -> measurable S g -> S (fun x => f x < g x).
Proof.
  intros Hf Hg.
  apply (event_same S (fun x => exists p q, f x <= IZR p / IZR q /\ ~ g x <= IZR p / IZR q)).
  - do 2 (apply event_exists; intro).
    apply event_and; [ apply Hf | apply event_not, Hg ].
  - intros x.
    split; [ intros (p & q & between); lra | intros (p & q & between)%fraction_between; exists p, q; lra ].
Qed.

Lemma event_le f g : measurable S f -> measurable S g -> S (fun x => f x <= g x).
Proof.
  intros Hf Hg.
  apply (event_same S _ _ (event_not _ (event_lt g f Hg Hf))).
  intros x.
  lra.
Qed.

Lemma event_eq f g : measurable S f -> measurable S g -> S (fun x => f x = g x).
Proof.
  intros Hf Hg.
  apply (event_same S _ _ (event_and _ _ (event_le f g Hf Hg) (event_le g f Hg Hf))).
  intros x.
  lra.
Qed.

Lemma measurable_constant c : measurable S (fun _ => c).
Proof.
  intros d.
  apply event_constant.
Qed.

Lemma measurable_reflected c f : measurable S f -> measurable S (fun x => c - f x).
Proof.
  intros Hf d.
  apply (event_same S _ _ (event_le _ f (measurable_constant (c - d)) Hf)).
  intros x.
  lra.
Qed.

Lemma measurable_opp f : measurable S f -> measurable S (fun x => - f x).
Proof.
  intros Hf.
  apply (measurable_same S _ _ (measurable_reflected 0 f Hf)).
  intros x.
  ring.
Qed.

Lemma measurable_plus f g : measurable S f -> measurable S g -> measurable S (fun x => f x + g x).
Proof.
  intros Hf Hg c.
  apply (event_same S _ _ (event_le f _ Hf (measurable_reflected c g Hg))).
  intros x.
  lra.
Qed.

Lemma measurable_minus f g : measurable S f -> measurable S g -> measurable S (fun x => f x - g x).
Proof.
  intros Hf Hg.
  now apply measurable_plus, measurable_opp.
Qed.

Lemma measurable_square f : measurable S f -> measurable S (fun x => f x * f x).
Proof.
  intros Hf c.
  apply (event_same S (fun x => 0 <= c /\ f x <= sqrt c /\ - f x <= sqrt c)).
  - repeat apply event_and; [ apply event_constant | apply Hf | now apply measurable_opp ].
  - intros x.
    pose proof (sqrt_pos c).
    pose proof (sqrt_sqrt c) as root.
    split; intros below.
    + specialize (root ltac:(lra)).
      nra.
    + specialize (root ltac:(nra)).
      conjuncts; nra.
Qed.

Lemma measurable_mult f g : measurable S f -> measurable S g -> measurable S (fun x => f x * g x).
Proof.
  intros Hf Hg c.
  apply (event_same S (fun x => (f x + g x) * (f x + g x) <= 4 * c + (f x - g x) * (f x - g x))).
  - apply event_le; auto using measurable_plus, measurable_minus, measurable_square, measurable_constant.
  - intros x.
    lra.
Qed.

Lemma measurable_inv f : measurable S f -> measurable S (fun x => / f x).
Proof.
  intros Hf c.
  apply (event_same S (fun x => f x <= c * (f x * f x) /\ (f x = 0 -> 0 <= c))).
  - apply event_and; [ apply event_le | apply event_implies ]; auto using measurable_mult, measurable_constant,
      event_eq, event_constant.
  - intros x.
    destruct (Req_dec (f x) 0) as [ -> | nonzero ]; [ rewrite Rinv_0; lra | ].
    replace (/ f x) with (f x / (f x * f x)) by now field.
    rewrite Rle_div_l by nra.
    tauto.
Qed.

Lemma measurable_div f g : measurable S f -> measurable S g -> measurable S (fun x => f x / g x).
Proof.
  intros Hf Hg.
  now apply measurable_mult, measurable_inv.
Qed.

Lemma measurable_sqrt f : measurable S f -> measurable S (fun x => sqrt (f x)).
Proof.
  intros Hf c.
  apply (event_same S _ _ (event_and _ _ (event_constant (0 <= c)) (Hf (c * c)))).
  intros x.
  pose proof (sqrt_pos (f x)).
  destruct (Rle_dec (f x) 0); [ rewrite sqrt_neg_0 by lra; nra | ].
  pose proof (sqrt_sqrt (f x) ltac:(lra)).
  split; intros; conjuncts; nra.
Qed.

Lemma measurable_pow f n : measurable S f -> measurable S (fun x => f x ^ n).
Proof.
  intros Hf.
  induction n; simpl; auto using measurable_mult, measurable_constant.
Qed.

Lemma measurable_power f n : measurable S f -> measurable S (fun x => powerRZ (f x) n).
Proof.
  intros Hf.
  destruct n; simpl; auto using measurable_pow, measurable_inv, measurable_constant.
Qed.

Lemma measurable_indicator A : S A -> measurable S (fun x => indicator (A x)).
Proof.
  intros HA c.
  apply (event_same S (fun x => 0 <= c /\ (A x -> 1 <= c))).
  - auto using event_and, event_implies, event_constant.
  - intros x.
    indicators; intuition lra.
Qed.

Lemma measurable_sum (f : Z -> T -> R) a b :
  (forall i, (a <= i <= b)%Z -> measurable S (f i)) -> measurable S (fun x => sum_of (fun i => f i x) a b).
Proof.
  pattern b.
  apply (sum_induction a); clear b; intros b Hb.
  - intros _.
    apply (measurable_same S _ _ (measurable_constant 0)).
    intros x.
    now rewrite sum_empty.
  - intros IH Hf.
    eapply measurable_same; [ | intros x; symmetry; now apply sum_last ].
    apply measurable_plus; [ apply IH; intros | ]; apply Hf; lia.
Qed.

Lemma measurable_limit (u : Z -> T -> R) f :
  (forall i, measurable S (u i)) -> (forall x, tends_to (fun i => u i x) (f x)) -> measurable S f.
Proof.
  intros Hu limit c.
  apply (event_same S (fun x => forall p q, c < IZR p / IZR q -> exists m, forall i, (m <= i)%Z ->
    u i x <= IZR p / IZR q)).
  - do 2 (apply event_forall; intro).
    apply event_given.
    intro.
    apply event_exists.
    intro.
    apply event_forall.
    intro.
    apply event_given.
    intro.
    apply Hu.
  - intros x.
    split.
    + intros below.
      apply Rnot_lt_le.
      intros (p & q & low & high)%fraction_between.
      destruct (below p q low) as [ m Hm ], (limit x (f x - IZR p / IZR q)) as [ n Hn ]; [ lra | ].
      specialize (Hm (Z.max m n) ltac:(lia)).
      specialize (Hn (Z.max m n) ltac:(lia)).
      apply Rabs_def2 in Hn.
      lra.
    + intros below p q above.
      destruct (limit x (IZR p / IZR q - c)) as [ m close ]; [ lra | ].
      exists m.
      intros i Hi%close%Rabs_def2.
      lra.
Qed.

Lemma measurable_series (f : Z -> T -> R) a :
  (forall i, (a <= i)%Z -> measurable S (f i)) -> (forall x, ex_series (terms_from (fun i => f i x) a)) ->
  measurable S (fun x => Series (terms_from (fun i => f i x) a)).
Proof.
  intros Hf converges.
  apply (measurable_limit (fun n x => sum_of (fun i => f i x) a n)).
  - intros n.
    apply measurable_sum.
    intros.
    apply Hf.
    lia.
  - intros x.
    now apply series_as_limit, Series_correct.
Qed.
End Closure.

Global Instance generated_algebra {T} (G : (T -> Prop) -> Prop) : sigma_algebra (generated G).
Proof.
  split.
  - intros S HS _.
    apply event_all.
  - intros A HA S HS HG.
    now apply event_not, HA.
  - intros A HA S HS HG.
    apply event_some.
    intros i.
    now apply HA.
Qed.

Global Instance both_algebra {T U} (P : space T) (Q : space U) : sigma_algebra (event (both P Q)).
Proof. apply generated_algebra. Qed.

Lemma image_algebra {T U} (f : T -> U) S `{sigma_algebra T S} :
  sigma_algebra (fun B : U -> Prop => S (fun x => B (f x))).
Proof. split; intros; [ apply event_all | now apply event_not | now apply (event_some (fun i x => A i (f x))) ]. Qed.

Global Instance draws_algebra {T} (P : space T) `{sigma_algebra T (event P)} m : sigma_algebra (event (draws P m)).
Proof. destruct m; [ exact (image_algebra _ (event P)) | exact (image_algebra _ (event (both _ P))) ]. Qed.

Global Instance iid_algebra {T} (P : space T) `{sigma_algebra T (event P)} m : sigma_algebra (event (iid P m)).
Proof. now apply draws_algebra. Qed.

Definition measurable_map {T U} (S : (T -> Prop) -> Prop) (S' : (U -> Prop) -> Prop) (f : T -> U) : Prop :=
  forall B, S' B -> S (fun x => B (f x)).

Section Maps.
Context {T} (S : (T -> Prop) -> Prop) `{sigma_algebra T S}.

Lemma map_identity : measurable_map S S (fun x => x).
Proof. now intros B. Qed.

Lemma map_constant {U} S' (y : U) : measurable_map S S' (fun _ => y).
Proof.
  intros B _.
  now apply event_constant.
Qed.

Lemma map_generated {U} (G : (U -> Prop) -> Prop) (f : T -> U) : (forall B, G B -> S (fun x => B (f x))) ->
  measurable_map S (generated G) f.
Proof.
  intros HG B HB.
  exact (HB _ (image_algebra f S) HG).
Qed.

Lemma map_pair {U V} (P : space U) (Q : space V) f g : measurable_map S (event P) f -> measurable_map S (event Q) g ->
  measurable_map S (event (both P Q)) (fun x => (f x, g x)).
Proof.
  intros Hf Hg.
  apply map_generated.
  intros C (A & B & HA & HB & ->).
  simpl.
  apply event_and; auto.
Qed.

Lemma map_first {U V} (P : space U) (Q : space V) `{sigma_algebra V (event Q)} f :
  measurable_map S (event (both P Q)) f -> measurable_map S (event P) (fun x => fst (f x)).
Proof.
  intros Hf A HA.
  apply (Hf (fun p => A (fst p))).
  intros S' _ rectangles.
  apply rectangles.
  exists A, (fun _ => True).
  conjuncts; [ assumption | apply event_all | apply same_set; tauto ].
Qed.

Lemma map_second {U V} (P : space U) (Q : space V) `{sigma_algebra U (event P)} f :
  measurable_map S (event (both P Q)) f -> measurable_map S (event Q) (fun x => snd (f x)).
Proof.
  intros Hf B HB.
  apply (Hf (fun p => B (snd p))).
  intros S' _ rectangles.
  apply rectangles.
  exists (fun _ => True), B.
  conjuncts; [ apply event_all | assumption | apply same_set; tauto ].
Qed.

Lemma event_composed {U} (B : U -> Prop) (f : T -> U) (S' : (U -> Prop) -> Prop) : S' B -> measurable_map S S' f ->
  S (fun x => B (f x)).
Proof. auto. Qed.

Lemma measurable_composed {U} (g : U -> R) (f : T -> U) S' :
  measurable S' g -> measurable_map S S' f -> measurable S (fun x => g (f x)).
Proof.
  intros Hg Hf c.
  apply (Hf _ (Hg c)).
Qed.

Lemma jointly_composed {U V} (F : U -> V -> R) f g P Q : jointly_measurable P Q F ->
  measurable_map S (event P) f -> measurable_map S (event Q) g -> measurable S (fun x => F (f x) (g x)).
Proof.
  intros HF Hf Hg.
  exact (measurable_composed _ _ _ HF (map_pair P Q f g Hf Hg)).
Qed.
End Maps.

Lemma map_draw {T U} S (P : space U) `{sigma_algebra U (event P)} m k (f : T -> Z -> U) :
  measurable_map S (event (iid P m)) f -> measurable_map S (event P) (fun x => f x k).
Proof.
  intros Hf A HA.
  apply (Hf (fun z => A (z k))).
  clear Hf.
  unfold iid.
  induction (Z.to_nat m) as [ | n IH ]; [ exact HA | ].
  cbn [draws image event].
  unfold update.
  destruct (k =? _)%Z.
  - exact (map_second _ (draws P n) P _ (map_identity _) A HA).
  - exact (map_first _ (draws P n) P _ (map_identity _) _ IH).
Qed.

(* Later scripts add their own cases to the database "measure". *)
Create HintDb measure.

(* A proof that f, which is made of fst, snd and draws, is a measurable map. *)
Ltac projection S f :=
  lazymatch eval cbv beta in f with
  | fun x => x => constr:(map_identity S)
  | fst => constr:(map_first S _ _ _ (map_identity S))
  | snd => constr:(map_second S _ _ _ (map_identity S))
  | fun x => fst (@?a x) => let inner := projection S a in constr:(map_first S _ _ _ inner)
  | fun x => snd (@?a x) => let inner := projection S a in constr:(map_second S _ _ _ inner)
  | fun x => x ?k => constr:(map_draw S _ _ k _ (map_identity S))
  | fun x => fst (@?a x) ?k => let inner := projection S (fun x => fst (a x)) in constr:(map_draw S _ _ k _ inner)
  | fun x => snd (@?a x) ?k => let inner := projection S (fun x => snd (a x)) in constr:(map_draw S _ _ k _ inner)
  end.

Ltac measure_step :=
  lazymatch goal with
  | |- sigma_algebra _ => exact _
  | |- is_probability _ => exact _
  | |- forall _, _ => intro
  | |- _ /\ _ => split
  | |- jointly_measurable _ _ _ => red
  | |- measurable_map ?S ?S' ?f =>
    lazymatch f with
    | fun _ => ?y => apply (map_constant S)
    | fun x => (@?a x, @?b x) => apply (map_pair S _ _ a b)
    | fun x => if ?b then _ else _ => destruct b
    | _ => first [ let proof := projection S f in exact proof | solve [ auto with measure ] ]
    end
  | |- measurable ?S ?f =>
    lazymatch f with
    | fun _ => ?c => apply (measurable_constant S)
    | fun x => @?a x + @?b x => apply (measurable_plus S a b)
    | fun x => @?a x - @?b x => apply (measurable_minus S a b)
    | fun x => @?a x * @?b x => apply (measurable_mult S a b)
    | fun x => @?a x / @?b x => apply (measurable_div S a b)
    | fun x => - @?a x => apply (measurable_opp S a)
    | fun x => / @?a x => apply (measurable_inv S a)
    | fun x => sqrt (@?a x) => apply (measurable_sqrt S a)
    | fun x => @?a x ^ ?n => apply (measurable_pow S a n)
    | fun x => powerRZ (@?a x) ?n => apply (measurable_power S a n)
    | fun x => indicator (@?A x) => apply (measurable_indicator S A)
    | fun x => sum_of (fun i => @?a i x) _ _ => apply (measurable_sum S a)
    | fun x => if ?b then _ else _ => destruct b
    | _ => first
      [ solve [ auto with measure zarith ]
      | match f with
        | fun x => ?F (@?a x) (@?b x) => eapply (jointly_composed S F a b); [ eassumption | | ]
        | fun x => ?g (@?a x) => eapply (measurable_composed S g a); [ solve [ eauto with measure zarith ] | ]
        | fun x => ?X (@?a x) ?i =>
          eapply (measurable_composed S (fun y => X y i) a); [ solve [ eauto with measure zarith ] | ]
        | ?F ?y => change (measurable S (fun x => F y x))
        end ]
    end
  | |- ?S ?A =>
    lazymatch A with
    | fun _ => ?P => apply (event_constant S)
    | fun x => @?a x /\ @?b x => apply (event_and S a b)
    | fun x => @?a x \/ @?b x => apply (event_or S a b)
    | fun x => ~ @?a x => apply (event_not (S := S) a)
    | fun x => @?a x <> @?b x => apply (event_not (S := S) (fun x => a x = b x))
    | fun x => @?a x < @?b x => apply (event_lt S a b)
    | fun x => @?a x <= @?b x => apply (event_le S a b)
    | fun x => @?a x = @?b x => apply (event_eq S a b)
    | fun x => forall i : Z, @?a i x => apply (event_forall S a)
    | fun x => exists i : Z, @?a i x => apply (event_exists S a)
    | fun x => ?P -> @?a x => apply (event_given S P a)
    | fun x => @?a x -> @?b x => apply (event_implies S a b)
    | _ => first
      [ solve [ auto with measure ]
      | match A with
        | fun x => ?B (@?a x) =>
          match goal with H : ?S' B |- _ => let _ := constr:(_ : sigma_algebra S')
            in apply (event_composed S B a S' H) end
        end ]
    end
  end.

Ltac measure := solve [ repeat (autounfold with measure; cbn beta iota delta [fst snd]; measure_step) ].
