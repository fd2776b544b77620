(* All that we take from mathcomp-analysis, restated in the words of Probability.v: Lebesgue's integral, Fubini's
   theorem and Lebesgue's measure. No other script is written in its language. *)
From Coq Require Import Reals Lra.
From PacProofs Require Vocabulary Basics Probability Sphere Events.
From HB Require Import structures.
From mathcomp Require Import all_ssreflect ssralg ssrnum interval.
From mathcomp.classical Require Import boolp classical_sets functions.
From mathcomp.analysis Require Import reals ereal signed topology normedtype sequences numfun.
From mathcomp.analysis Require Import measure lebesgue_measure lebesgue_integral Rstruct.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope classical_set_scope.
(* Both libraries call their scope %R. *)
Delimit Scope R_scope with Re.
Delimit Scope ring_scope with R.
Local Open Scope ring_scope.
Local Open Scope R_scope.

Module Plain := Probability.
Notation reals := real_realType.
Notation line := (Real_sort__canonical__measure_Measurable reals).

Definition bounded {T} (f : T -> R) : Prop := exists B, forall x, 0 <= f x <= B.
Definition random_variable {T} (P : Plain.space T) (f : T -> R) : Prop :=
  Plain.measurable (Plain.event P) f /\ bounded f.

Lemma union_as_exists T (F : nat -> set T) : \bigcup_i F i = fun x => exists i, F i x.
Proof. by apply/seteqP; split => x [i]; exists i. Qed.

Lemma partial_sums_extended (u : nat -> R) n : (\sum_(0 <= i < n.+1) (u i : reals)%:E)%E = (sum_f_R0 u n : reals)%:E.
Proof. by elim: n => [|n IH]; rewrite ?big_nat1// big_nat_recr//= IH. Qed.

Lemma series_extended (u : nat -> R) (s : R) :
  infinite_sum u s <-> (fun n => (\sum_(0 <= i < n) (u i : reals)%:E)%E) --> (s : reals)%:E.
Proof.
  rewrite -cvg_shiftS (_ : [sequence _]_n = fun n => (sum_f_R0 u n : reals)%:E); last first.
  { by apply/funext => n; exact: partial_sums_extended. }
  split => [sums|/fine_cvg/(@cvgrPdist_lt _ [pseudoMetricNormedZmodType reals of reals^o]) close e
    /RltP/close[N _ near]].
  - apply: cvg_EFin; first exact: nearW.
    apply/(@cvgrPdist_lt _ [pseudoMetricNormedZmodType reals of reals^o]) => e /RltP/sums[N near].
    exists N => // n /ssrnat.leP/near.
    by rewrite R_dist_sym => /RltP.
  - exists N => n /ssrnat.leP/near/RltP.
    by rewrite R_dist_sym.
Qed.

Lemma half_line_measurable d (T : measurableType d) (f : T -> R) :
  @measurable_fun _ _ T line setT f <-> Plain.measurable measurable f.
Proof.
  split => [mf c|mf].
  - have := mf measurableT _ (measurable_itv (`]-oo, c : reals])%R).
    rewrite setTI.
    by congr measurable; apply/seteqP; split => x /=; rewrite in_itv/= => /RleP.
  - apply: (measurability (RGenOInfty.measurableE reals)) => _ [_ [c ->] <-].
    rewrite setTI.
    have := measurableC (mf c).
    congr measurable.
    apply/seteqP; split => x /=; rewrite in_itv/= andbT.
    + by move=> /Rnot_le_lt/RltP.
    + by move=> /RltP/Rlt_not_le.
Qed.

Lemma measurable_algebra d (T : measurableType d) : Plain.sigma_algebra (@measurable d T).
Proof.
  split; [exact: measurableT|by move=> A; exact: measurableC|].
  move=> A mA.
  rewrite -union_as_exists.
  exact: bigcupT_measurable.
Qed.

Lemma countably_additive d (T : measurableType d) (mu : {measure set T -> \bar reals}) (p : set T -> R) (A :
  nat -> set T) : (forall i, measurable (A i)) -> (forall i j x, A i x -> A j x -> i = j) ->
  (forall i, mu (A i) = (p (A i) : reals)%:E) -> mu (\bigcup_i A i) = (p (\bigcup_i A i) : reals)%:E ->
  infinite_sum (fun i => p (A i)) (p (fun x => exists i, A i x)).
Proof.
  move=> mA disjoint each all.
  apply/series_extended.
  rewrite -union_as_exists -all.
  under eq_fun do under eq_bigr do rewrite -each.
  apply: measure_sigma_additive => // i j _ _ [x [first second]].
  exact: (disjoint _ _ x).
Qed.

(* Every space of ours is one of mathcomp's. *)
Section Adapter.
Context {T : Type} (P : Plain.space T) {laws : Plain.is_probability P}.

Lemma Pr_empty : Plain.Pr P set0 = 0.
Proof.
  have empty : Plain.event P set0 by exact: (Events.event_constant _ False).
  have := @Plain.Pr_sum _ P laws (fun _ => set0) (fun _ => empty) (fun i j x h => match h with end).
  rewrite -(union_as_exists _ (fun _ => set0)) bigcup0//.
  have := @Plain.Pr_nonnegative _ P laws _ empty.
  move: (Plain.Pr P _) => p [positive|<-//] /(_ p positive)[N /(_ N.+1)].
  rewrite sum_cte !S_INR => /(_ (le_S _ _ (le_n _)))/Rabs_def2.
  have := pos_INR N.
  nra.
Qed.

Lemma some_outcome : exists x : T, True.
Proof.
  apply: contrapT => none.
  have := @Plain.Pr_all _ P laws.
  rewrite (_ : (fun _ => True) = set0) ?Pr_empty; first lra.
  by apply/seteqP; split => x // _; apply: none; exists x.
Qed.

Definition carrier : Type := T.
Let pointed : Pointed.class_of carrier :=
  Pointed.Class (Choice.Class gen_eqMixin gen_choiceMixin) (sval (cid some_outcome)).
Let unions (F : nat -> set carrier) : (forall i, Plain.event P (F i)) -> Plain.event P (\bigcup_i F i).
Proof.
  rewrite union_as_exists.
  exact: Plain.event_some.
Qed.
HB.instance Definition _ := @isMeasurable.Build default_measure_display carrier pointed (Plain.event P)
  (Events.event_constant _ False) Plain.event_not unions.
Definition outcomes := [the measurableType _ of carrier].

Definition mass (A : set outcomes) : \bar reals := (if pselect (Plain.event P A) then Plain.Pr P A else 0 : reals)%:E.

Lemma mass_event A : Plain.event P A -> mass A = (Plain.Pr P A : reals)%:E.
Proof. by rewrite /mass; case: pselect. Qed.

Let mass_nonnegative A : (0 <= mass A)%E.
Proof.
  rewrite /mass lee_fin.
  case: pselect => //= event.
  apply/RleP.
  exact: Plain.Pr_nonnegative.
Qed.

Let mass_empty : mass set0 = 0%E.
Proof.
  rewrite mass_event ?Pr_empty//.
  exact: (Events.event_constant _ False).
Qed.

Let mass_additive : semi_sigma_additive mass.
Proof.
  move=> F mF disjoint union.
  rewrite mass_event//.
  under eq_fun do under eq_bigr => i _ do rewrite (mass_event _ (mF i)).
  apply/series_extended.
  rewrite union_as_exists.
  apply: Plain.Pr_sum => // i j x first second.
  by apply: disjoint => //; exists x.
Qed.

HB.instance Definition _ := isMeasure.Build _ _ _ mass mass_empty mass_nonnegative mass_additive.
Definition law := [the measure _ _ of mass].

Lemma law_all : law setT = 1%E.
Proof.
  rewrite /= mass_event ?Plain.Pr_all//.
  exact: Plain.event_all.
Qed.

Lemma law_finite : sigma_finite setT law.
Proof.
  exists (fun _ => setT); first by rewrite bigcup_const//; exists O.
  by move=> _; rewrite law_all ltry.
Qed.
End Adapter.

Lemma extended_measurable d (T : measurableType d) (f : T -> R) :
  Plain.measurable measurable f -> measurable_fun setT (fun x => (f x : reals)%:E).
Proof. by move=> /half_line_measurable mf; exact/EFin_measurable_fun. Qed.

Lemma extended_nonnegative {T} {f : T -> R} : bounded f -> forall x, (0 <= (f x : reals)%:E)%E.
Proof.
  move=> [B range] x.
  rewrite lee_fin.
  apply/RleP.
  by case: (range x).
Qed.

Lemma indicator_as_indic T (A : set T) x : Vocabulary.indicator (A x) = (\1_A x : reals).
Proof. by rewrite indicE; case: (Basics.indicator_cases (A x)) => -[inside ->]; [rewrite mem_set|rewrite memNset]. Qed.

Section Integral.
Context {T : Type} (P : Plain.space T) {laws : Plain.is_probability P}.
Implicit Types f g : T -> R.

Definition lebesgue f : R := fine (\int[law P]_x (f x : reals)%:E)%E.

Let extended {f} (Hf : random_variable P f) := extended_measurable _ (outcomes P) f Hf.1.

Lemma lebesgue_finite f : random_variable P f -> (\int[law P]_x (f x : reals)%:E)%E = (lebesgue f : reals)%:E.
Proof.
  move=> Hf.
  have nonnegative := extended_nonnegative Hf.2.
  have [B range] := Hf.2.
  rewrite fineK// ge0_fin_numE; last exact: integral_ge0.
  apply: (@le_lt_trans _ _ (\int[law P]_x cst (B : reals)%:E x)%E); last by rewrite integral_cst// law_all mule1 ltry.
  apply: ge0_le_integral => //; [exact: extended| |exact: measurable_fun_cst|]; move=> x _; rewrite lee_fin; apply/RleP;
    have := range x; rewrite /GRing.zero/=; lra.
Qed.

Lemma lebesgue_indicator A : Plain.event P A -> lebesgue (fun x => Vocabulary.indicator (A x)) = Plain.Pr P A.
Proof.
  move=> event.
  rewrite /lebesgue.
  under eq_integral do rewrite indicator_as_indic.
  rewrite (integral_indic (law P) measurableT event) setIT.
  exact: (congr1 fine (mass_event P A event)).
Qed.

Lemma lebesgue_plus f g : random_variable P f -> random_variable P g ->
  lebesgue (fun x => f x + g x) = lebesgue f + lebesgue g.
Proof.
  move=> Hf Hg.
  rewrite {1}/lebesgue (ge0_integralD (law P) measurableT (fun x _ => extended_nonnegative Hf.2 x) (extended Hf)
    (fun x _ => extended_nonnegative Hg.2 x) (extended Hg)).
  by rewrite !lebesgue_finite.
Qed.

Lemma lebesgue_scale c f : 0 <= c -> random_variable P f -> lebesgue (fun x => c * f x) = c * lebesgue f.
Proof.
  move=> /RleP Hc Hf.
  rewrite {1}/lebesgue (ge0_integralM_EFin (law P) measurableT (fun x _ => extended_nonnegative Hf.2 x)
    (extended Hf) Hc).
  by rewrite lebesgue_finite.
Qed.

Lemma lebesgue_monotone f g : random_variable P f -> random_variable P g -> (forall x, f x <= g x) ->
  lebesgue f <= lebesgue g.
Proof.
  move=> Hf Hg below.
  apply/RleP.
  rewrite -(@lee_fin reals) -!lebesgue_finite//.
  have ? := extended_nonnegative Hf.2.
  have ? := extended_nonnegative Hg.2.
  apply: ge0_le_integral => //; try exact: extended.
  move=> x _.
  rewrite lee_fin.
  exact/RleP.
Qed.
End Integral.

Definition product_type {d1 d2} (T : measurableType d1) (U : measurableType d2) :=
  [the measurableType _ of (T * U)%type].

Section Fubini.
Context {T U : Type} (P : Plain.space T) (Q : Plain.space U) {first : Plain.is_probability P} {second :
  Plain.is_probability Q}.
Let pairs := product_type (outcomes P) (outcomes Q).

Let pair_event C : Plain.event (Plain.both P Q) C -> @measurable _ pairs C.
Proof.
  apply; first exact: (measurable_algebra _ pairs).
  move=> _ [A [B [HA [HB ->]]]].
  exact: (@measurableM _ _ (outcomes P) (outcomes Q)).
Qed.

Section Function.
Variables (f : T * U -> R) (Hf : random_variable (Plain.both P Q) f).
Let extended := extended_measurable _ pairs f (fun c => pair_event _ (Hf.1 c)).
Let nonnegative := extended_nonnegative Hf.2.

Let row x : random_variable Q (fun y => f (x, y)).
Proof.
  split; last by have [B range] := Hf.2; exists B.
  exact/(half_line_measurable _ (outcomes Q))/EFin_measurable_fun/(measurable_fun_prod1 (x : outcomes P) extended).
Qed.

Let column y : random_variable P (fun x => f (x, y)).
Proof.
  split; last by have [B range] := Hf.2; exists B.
  exact/(half_line_measurable _ (outcomes P))/EFin_measurable_fun/(measurable_fun_prod2 (y : outcomes Q) extended).
Qed.

Lemma lebesgue_measurable : Plain.measurable (Plain.event P) (fun x => lebesgue Q (fun y => f (x, y))).
Proof.
  apply/(half_line_measurable _ (outcomes P))/EFin_measurable_fun.
  have := measurable_fun_fubini_tonelli_F (law_finite Q) _ extended nonnegative.
  congr measurable_fun.
  apply/funext => x.
  exact: (lebesgue_finite Q _ (row x)).
Qed.

Lemma lebesgue_product :
  (\int[product_measure1 (law P) (law_finite Q)]_p (f p : reals)%:E)%E
  = (\int[law Q]_y (lebesgue P (fun x => f (x, y)) : reals)%:E)%E.
Proof.
  rewrite (fubini_tonelli2 (law_finite P) (law_finite Q) _ extended nonnegative).
  apply: eq_integral => y _.
  exact: (lebesgue_finite P _ (column y)).
Qed.

Lemma lebesgue_swap :
  lebesgue P (fun x => lebesgue Q (fun y => f (x, y))) = lebesgue Q (fun y => lebesgue P (fun x => f (x, y))).
Proof.
  congr fine.
  rewrite -lebesgue_product (fubini_tonelli1 (m1 := law P) (law_finite Q) _ extended nonnegative).
  apply: eq_integral => x _.
  by rewrite -(lebesgue_finite Q _ (row x)).
Qed.
End Function.

Definition product_mass (C : T * U -> Prop) : R :=
  lebesgue Q (fun y => lebesgue P (fun x => Vocabulary.indicator (C (x, y)))).

Lemma product_mass_additive (C : nat -> T * U -> Prop) :
  (forall i, Plain.event (Plain.both P Q) (C i)) -> (forall i j p, C i p -> C j p -> i = j) ->
  infinite_sum (fun i => product_mass (C i)) (product_mass (fun p => exists i, C i p)).
Proof.
  pose mu := [the measure _ _ of product_measure1 (@law _ P first) (@law_finite _ Q second)].
  have agree D : Plain.event (Plain.both P Q) D -> mu D = (product_mass D : reals)%:E.
  { move=> event.
    have variable : random_variable (Plain.both P Q) (fun p => Vocabulary.indicator (D p)).
    { split; [exact: Events.measurable_indicator|exists 1 => p; exact: Basics.indicator_range]. }
    rewrite /product_mass /lebesgue -(lebesgue_product _ variable).
    under eq_integral do rewrite indicator_as_indic.
    rewrite (integral_indic mu measurableT (pair_event _ event)) setIT fineK// ge0_fin_numE//.
    apply: (@le_lt_trans _ _ (mu setT)); first by apply: le_measure; rewrite ?inE//; exact: pair_event.
    by rewrite -setMTT [mu _]product_measure1E// !law_all mule1 ltry. }
  move=> events disjoint.
  apply: (countably_additive _ pairs mu) => // [i|i|]; [exact: pair_event|exact: agree|].
  apply: agree.
  rewrite union_as_exists.
  exact: Plain.event_some.
Qed.
End Fubini.

(* Lebesgue's measure is sealed, for any field of reals: at Coq's own, Qed would try to compute with it. *)
Section Seal.
Import numFieldTopology.Exports.
Variable K : realType.
Let B := Real_sort__canonical__measure_Measurable K.

Lemma length_exists : {mu : {measure set B -> \bar K} | (forall i : interval K, mu [set` i] = hlength [set` i]) /\
  forall nu : {measure set B -> \bar K}, (forall a b : K, mu [set` `]a, b]%R] = nu [set` `]a, b]%R]) ->
  forall A, measurable A -> mu A = nu A}.
Proof.
  have there : @measurable_fun _ _ [the measurableType _ of salgebraType (K.-ocitv.-measurable)] B setT id.
  { by move=> _ A mA; rewrite setTI. }
  have back : @measurable_fun _ _ B [the measurableType _ of salgebraType (@ocitv K)] setT id.
  { by move=> _ A mA; rewrite setTI. }
  exists [the measure _ _ of pushforward [the measure _ _ of @lebesgue_measure K] there].
  split => [i|nu same A mA]; first exact: lebesgue_measure_itv.
  refine (@lebesgue_measure_unique K [the measure _ _ of pushforward nu back] _ A mA) => _ [[a b] _ <-].
  rewrite -lebesgue_measure_itv.
  exact: same.
Qed.
End Seal.

Definition length : {measure set line -> \bar reals} := sval (length_exists reals).

Lemma length_interval (left right : bool) (a b : R) :
  length (fun t => (if left then a <= t else a < t) /\ (if right then t < b else t <= b)) = (Rmax 0 (b - a) : reals)%:E.
Proof.
  rewrite (_ : (fun t => _) = [set` Interval (BSide left (a : reals)) (BSide right (b : reals))]); last first.
  { apply/seteqP; split => t /=; rewrite in_itv/=; case: left; case: right => /=;
      first [case=> /RleP-> | case=> /RltP-> | case/andP=> /RleP ? | case/andP=> /RltP ?];
      first [by move/RleP | by move/RltP]. }
  rewrite [LHS](svalP (length_exists reals)).1 hlength_itv/= lte_fin.
  by case: ifPn => /RltP order; [rewrite Rmax_right|rewrite Rmax_left] => //; lra.
Qed.

Lemma length_affine (A : set line) (a c : R) : a <> 0 -> measurable A ->
  length A = ((Rabs a : reals)%:E * length (fun t => A (a * t + c)%Re))%E.
Proof.
  move=> nonzero.
  pose affine (t : line) : line := a * t + c.
  have measured : measurable_fun setT affine.
  { apply: (measurable_funD (R := reals)); last exact: measurable_fun_cst.
    exact: (measurable_funrM (R := reals) a (@measurable_fun_id _ line setT)). }
  have size : (0 <= (Rabs a : reals))%R by apply/RleP; exact: Rabs_pos.
  pose scaled := [the measure _ _ of mscale (NngNum size) [the measure _ _ of pushforward length measured]].
  apply: ((svalP (length_exists reals)).2 scaled) => low high.
  rewrite (_ : [set` _] = fun t : R => low < t <= high); last first.
  { by apply/seteqP; split => t /=; rewrite in_itv/=; [case/andP=> /RltP ? /RleP|case=> /RltP-> /RleP]. }
  change (length (fun t : R => low < t <= high)
    = ((Rabs a : reals)%:E * length (fun t : R => (low < a * t + c <= high)%Re))%E).
  move: low high => /= low high.
  rewrite (length_interval false false).
  have solved y : a * ((y - c) / a) = y - c by field.
  move: (solved low) (solved high) => lower higher.
  case: (Rlt_dec 0 a) => sign.
  - rewrite (_ : (fun t : R => _) = fun t => (low - c) / a < t <= (high - c) / a); last by apply/seteqP; split => t;
      nra.
    rewrite (length_interval false false) -EFinM -RmultE -RmaxRmult; last exact: Rabs_pos.
    rewrite Rabs_right; last lra.
    congr (EFin (Rmax _ _)); lra.
  - have negative : a < 0 by lra.
    rewrite (_ : (fun t : R => _) = fun t => (high - c) / a <= t < (low - c) / a); last by apply/seteqP; split => t;
      nra.
    rewrite (length_interval true true) -EFinM -RmultE -RmaxRmult; last exact: Rabs_pos.
    rewrite Rabs_left//.
    congr (EFin (Rmax _ _)); lra.
Qed.

Lemma uniform_exists : exists P, Sphere.is_uniform P.
Proof.
  have algebra := measurable_algebra _ line.
  have identity : Plain.measurable (@measurable _ line) (fun t => t) by exact/half_line_measurable/measurable_fun_id.
  pose inside : set line := fun t => -1 <= t <= 1.
  have measured : measurable inside.
  { have constant := @Events.measurable_constant _ _ algebra.
    exact: (measurableI _ _ (@Events.event_le _ _ algebra _ _ (constant (-1)) identity) (identity 1)). }
  have whole : length inside = (2%Re : reals)%:E.
  { rewrite (length_interval true false) Rmax_right; last lra.
    congr EFin.
    lra. }
  have half : (0 <= ((/ 2)%Re : reals))%R by apply/RleP; rewrite /GRing.zero/=; lra.
  pose mu := [the measure _ _ of mscale (NngNum half) [the measure _ _ of mrestr length measured]].
  pose p (A : set line) : R := / 2 * fine (length (A `&` inside)).
  have agree A : measurable A -> mu A = (p A : reals)%:E.
  { move=> mA.
    rewrite /p RmultE EFinM fineK// ge0_fin_numE//.
    apply: (@le_lt_trans _ _ (length inside)); last by rewrite whole ltry.
    by apply: le_measure; rewrite ?inE//; exact: measurableI. }
  exists {| Plain.event := @measurable _ line; Plain.Pr := p |}.
  split; [split|split; [|split]] => //=.
  - move=> A mA.
    apply/RleP.
    rewrite -(@lee_fin reals) -agree//.
    exact: measure_ge0.
  - rewrite /p setTI whole /=.
    lra.
  - move=> A mA disjoint.
    apply: (countably_additive _ line mu) => // [i|]; apply: agree => //.
    exact: bigcupT_measurable.
  - move=> a b low order high.
    rewrite /p setIidl; last by move=> t; rewrite /inside; lra.
    rewrite (length_interval false false) Rmax_right /=; lra.
  - move=> A a c nonzero mA within.
    rewrite /p !setIidl; try by move=> t ?; apply: within; tauto.
    rewrite (length_affine A a c)//.
    have positive := Rabs_pos_lt _ nonzero.
    case: (length _) => [r||]; rewrite ?gt0_muley ?gt0_muleNy ?lte_fin/= -?RmultE /GRing.zero/=; try lra; exact/RltP.
Qed.
