(* The kernel's axioms on derivatives and integrals. *)
From PacProofs Require Import Basics Statements.

(* The form in which the statements give the value of a derivative. *)
Lemma slope_is (D : Prop) (f : R -> R) x a : (D /\ ex_derive f x) /\ Derive f x = a -> D /\ is_derive f x a.
Proof.
  intros [ [ defined H ] <- ].
  auto using Derive_correct.
Qed.

(* Closes the two conjuncts that say that the derivative exists and has this value. *)
Ltac with_slope value :=
  match goal with |- context [ ex_derive ?f ?x ] =>
    enough (is_derive f x value) as slope;
    [ routine; try solve [ now exists value | now apply is_derive_unique | now apply filter_and ] | ]
  end.
Ltac by_slope := match goal with |- _ /\ Derive _ _ = ?value => with_slope value end.

Lemma near_positive (x : R) (P : R -> Prop) : 0 < x -> (forall t, 0 < t -> P t) -> locally x P.
Proof.
  intros Hx H.
  apply (near_between x 0 (x + 1)); [ lra | ].
  intros.
  apply H.
  lra.
Qed.

Lemma near_nonzero (g : R -> R) (x : R) : continuous g x -> g x <> 0 -> locally x (fun t => g t <> 0).
Proof.
  intros continuity H.
  apply (continuity (fun y => y <> 0)).
  now apply open_neq.
Qed.

Theorem axiom_derivative_constant : Claim.axiom_derivative_constant.
Proof.
  intros c x.
  by_slope.
  now auto_derive.
Qed.

Theorem axiom_derivative_identity : Claim.axiom_derivative_identity.
Proof.
  intros x.
  by_slope.
  now auto_derive.
Qed.

Theorem axiom_derivative_neg : Claim.axiom_derivative_neg.
Proof.
  intros f D x a [ Df Hf ]%slope_is.
  by_slope.
  exact (is_derive_opp _ _ _ Hf).
Qed.

Theorem axiom_derivative_add : Claim.axiom_derivative_add.
Proof.
  intros f D g D' x a b [ Df Hf ]%slope_is [ Dg Hg ]%slope_is.
  by_slope.
  exact (is_derive_plus _ _ _ _ _ Hf Hg).
Qed.

Theorem axiom_derivative_sub : Claim.axiom_derivative_sub.
Proof.
  intros f D g D' x a b [ Df Hf ]%slope_is [ Dg Hg ]%slope_is.
  by_slope.
  exact (is_derive_minus _ _ _ _ _ Hf Hg).
Qed.

Theorem axiom_derivative_mul : Claim.axiom_derivative_mul.
Proof.
  intros f D g D' x a b [ Df Hf ]%slope_is [ Dg Hg ]%slope_is.
  pose proof (locally_singleton _ _ Df).
  pose proof (locally_singleton _ _ Dg).
  by_slope.
  exact (is_derive_mult _ _ _ _ _ Hf Hg Rmult_comm).
Qed.

Theorem axiom_derivative_div : Claim.axiom_derivative_div.
Proof.
  intros f D g D' x a b [ Df Hf ]%slope_is [ Dg Hg ]%slope_is [ Dx nonzero ].
  pose proof (locally_singleton _ _ Df).
  by_slope.
  - repeat apply filter_and; auto.
    apply near_nonzero; [ | assumption ].
    apply (ex_derive_continuous g).
    now exists b.
  - now apply pow_nonzero.
  - evar_last; [ now apply (is_derive_div f g x a b) | now field ].
Qed.

Theorem axiom_chain_rule : Claim.axiom_chain_rule.
Proof.
  intros f D g D' x a b [ (_ & Df & Hf%Derive_correct) value ] [ Dg Hg ]%slope_is.
  rewrite value in Hf.
  by_slope.
  - apply filter_and; [ assumption | ].
    apply (ex_derive_continuous g x); [ now exists b | assumption ].
  - rewrite Rmult_comm.
    exact (is_derive_comp _ _ _ _ _ Hf Hg).
Qed.

Lemma integer_power_slope n (x : R) :
  (1 <= n)%Z \/ x <> 0 -> is_derive (fun t => powerRZ t n) x (IZR n * powerRZ x (n - 1)).
Proof.
  intros H.
  destruct (Z_le_dec 1 n).
  { pose proof (power_slope (n - 1) x ltac:(lia)) as slope.
    rewrite <- plus_IZR, Z.sub_add in slope.
    exact slope. }
  destruct H as [ | H ]; [ lia | ].
  unfold Z.sub.
  rewrite powerRZ_add by assumption.
  destruct n as [ | p | p ]; [ | lia | ]; simpl powerRZ.
  - auto_derive; [ exact I | ring ].
  - rewrite IZR_NEG, <- positive_nat_Z, <- INR_IZR_INZ.
    destruct (Pos2Nat.is_succ p) as [ k -> ].
    pose proof (pow_nonzero x k H).
    evar_last.
    + apply (is_derive_inv (fun t => t ^ S k)); [ | now apply pow_nonzero ].
      apply is_derive_pow, (is_derive_id (K := R_AbsRing)).
    + generalize (INR (S k)).
      intros size.
      unfold one.
      simpl.
      now field.
Qed.

Theorem axiom_derivative_pow : Claim.axiom_derivative_pow.
Proof.
  intros n x H.
  by_slope; [ | destruct H; routine | now apply integer_power_slope ].
  destruct H.
  - apply filter_forall.
    routine.
  - apply (filter_imp (fun t => t <> 0)); [ auto | now apply open_neq ].
Qed.

Theorem axiom_derivative_rpow : Claim.axiom_derivative_rpow.
Proof.
  intros c x H.
  by_slope; [ apply near_positive; auto | ].
  unfold real_power.
  apply is_derive_ext_loc with (fun t => exp (c * ln t)).
  - apply near_positive; [ assumption | ].
    intros t Ht.
    now destruct Rlt_dec.
  - destruct Rlt_dec; [ | lra ].
    auto_derive; lra.
Qed.

Theorem axiom_derivative_exp : Claim.axiom_derivative_exp.
Proof.
  intros x.
  by_slope.
  apply is_derive_exp.
Qed.

Theorem axiom_derivative_log : Claim.axiom_derivative_log.
Proof.
  intros x H.
  by_slope; [ now apply near_positive | auto_derive; lra ].
Qed.

Theorem axiom_derivative_sqrt : Claim.axiom_derivative_sqrt.
Proof.
  intros x H.
  by_slope; [ apply near_positive; routine | nonzero | auto_derive; lra ].
Qed.

Theorem axiom_derivative_sin : Claim.axiom_derivative_sin.
Proof.
  intros x.
  by_slope.
  apply is_derive_sin.
Qed.

Theorem axiom_derivative_cos : Claim.axiom_derivative_cos.
Proof.
  intros x.
  by_slope.
  apply is_derive_cos.
Qed.

Theorem axiom_derivative_acos : Claim.axiom_derivative_acos.
Proof.
  intros x low high.
  assert (0 < 1 - x ^ 2) by nra.
  by_slope.
  - apply (near_between x (-1) 1); routine.
  - nonzero.
  - apply is_derive_Reals.
    rewrite <- Rsqr_pow2.
    exact (derive_pt_eq_1 _ _ _ _ (derive_pt_acos x (conj low high))).
Qed.

Theorem axiom_derivative_atan : Claim.axiom_derivative_atan.
Proof.
  intros x.
  by_slope; [ nra | ].
  auto_derive; [ exact I | simpl; lra ].
Qed.

Theorem axiom_derivative_local : Claim.axiom_derivative_local.
Proof.
  intros f D g D' x c a b [ _ Hf ]%slope_is low high same.
  by_slope.
  - apply (near_between x a b); [ lra | ].
    intros.
    now apply same.
  - apply (is_derive_ext_loc f); [ | exact Hf ].
    apply (near_between x a b); [ lra | ].
    intros.
    now apply same.
Qed.

(* Held constant outside [a, b], a function that is continuous there is continuous everywhere. *)
Lemma continuous_extension D f a b : a <= b -> continuous_where D f -> (forall t, a <= t -> t <= b -> D t) ->
  exists h : R -> R, (forall x, continuous h x) /\ forall t, a <= t <= b -> h t = f t.
Proof.
  intros H continuity defined.
  set (clamp t := Rmax a (Rmin b t)).
  assert (forall t, a <= clamp t <= b) as inside.
  { intros t.
    unfold clamp, Rmax, Rmin.
    destruct (Rle_dec b t), Rle_dec; lra. }
  exists (fun t => f (clamp t)).
  split.
  - intros x.
    apply continuity_pt_filterlim.
    intros epsilon small.
    destruct (continuity (clamp x)) with epsilon as (delta & Hdelta & close); [ apply defined; apply inside | lra | ].
    exists delta.
    split; [ assumption | ].
    intros t [ _ near%Rabs_def2 ].
    apply close; [ apply defined; apply inside | ].
    unfold clamp, Rmax, Rmin.
    destruct (Rle_dec b t), (Rle_dec b x); repeat destruct Rle_dec; apply Rabs_def1; lra.
  - intros t Ht.
    unfold clamp.
    now rewrite Rmin_right, Rmax_right.
Qed.

Lemma mean_value (D : R -> Prop) (f g : R -> R) a b : a < b -> continuous_where D f -> D a -> D b ->
  (forall t, a < t < b -> D t /\ is_derive f t (g t)) -> exists x, a < x < b /\ f b - f a = g x * (b - a).
Proof.
  intros H continuity Da Db slopes.
  destruct (continuous_extension D f a b) as (h & Hh & same); [ lra | assumption | | ].
  { intros t [ low | <- ] [ high | -> ]; auto.
    now apply slopes. }
  assert (forall t, a < t < b -> derivable_pt_lim h t (g t)) as slope.
  { intros t Ht.
    apply is_derive_Reals, (is_derive_ext_loc f); [ | now apply slopes ].
    apply (near_between t a b _ Ht).
    intros.
    symmetry.
    apply same.
    lra. }
  destruct (MVT h id a b (fun t Ht => exist _ (g t) (slope t Ht)) (fun t _ => derivable_pt_id t) H) as (x & Hx & mean).
  - intros.
    apply continuity_pt_filterlim, Hh.
  - intros.
    apply continuity_pt_id.
  - exists x.
    rewrite derive_pt_id, !same in mean by lra.
    unfold id in mean.
    simpl in mean.
    lra.
Qed.

Theorem axiom_mean_value : Claim.axiom_mean_value.
Proof.
  intros f D g D' a b H continuity [ Db Da ] slopes.
  destruct (mean_value D f g a b) as (x & [ low high ] & mean); auto.
  - intros t [ low high ].
    destruct (slopes t low high) as [ (near & slope & _) <- ].
    split; [ exact (locally_singleton _ _ near) | now apply Derive_correct ].
  - exists x.
    routine.
    now apply slopes.
Qed.

Ltac ordered_ends := unfold Rmin, Rmax in *; repeat destruct Rle_dec; try lra.

Lemma continuous_integrable D f a b c d : continuous_where D f -> (forall t, a <= t -> t <= b -> D t) ->
  a <= c <= b -> a <= d <= b -> (forall t, Rmin c d <= t <= Rmax c d -> D t) /\ ex_RInt f c d.
Proof.
  intros continuity defined Hc Hd.
  split; [ intros; apply defined; ordered_ends | ].
  destruct (continuous_extension D f a b) as (h & Hh & same); [ lra | assumption .. | ].
  apply (ex_RInt_ext h); [ intros; apply same; ordered_ends | now apply (ex_RInt_continuous h) ].
Qed.

Theorem axiom_integral_defined : Claim.axiom_integral_defined.
Proof.
  intros f D a b H continuity defined.
  apply (continuous_integrable D f a b); auto; lra.
Qed.

Theorem axiom_integral_domain : Claim.axiom_integral_domain.
Proof.
  intros f D a b x [ defined _ ] low high.
  apply defined.
  ordered_ends.
Qed.

Theorem axiom_integral_empty : Claim.axiom_integral_empty.
Proof.
  intros f D a H.
  routine; [ | apply ex_RInt_point | apply (RInt_point a f) ].
  now replace t with a by ordered_ends.
Qed.

Theorem axiom_integral_reverse : Claim.axiom_integral_reverse.
Proof.
  intros f D a b [ defined H ].
  rewrite Rmin_comm, Rmax_comm.
  routine; auto using ex_RInt_swap.
  symmetry.
  now apply (opp_RInt_swap f).
Qed.

Theorem axiom_integral_split : Claim.axiom_integral_split.
Proof.
  intros f D a b c low high (left & Hleft & right & Hright).
  routine; auto.
  - destruct (Rle_dec t c); [ apply left | apply right ]; clear left right; ordered_ends.
  - now apply (ex_RInt_Chasles f a c b).
  - symmetry.
    now apply (RInt_Chasles f).
Qed.

Theorem axiom_integral_equal : Claim.axiom_integral_equal.
Proof.
  intros f D g D' a b H [ defined Hf ] [ Db Da ] same.
  assert (forall t, Rmin a b < t < Rmax a b -> f t = g t) as inside
    by (clear defined; intros; apply same; ordered_ends).
  rewrite Rmin_left, Rmax_right in defined |- * by assumption.
  routine; auto.
  - destruct H0 as [ [ low | <- ] [ high | -> ] ]; auto.
    now apply same.
  - now apply (ex_RInt_ext f).
  - symmetry.
    now apply RInt_ext.
Qed.

Theorem axiom_derivative_integral : Claim.axiom_derivative_integral.
Proof.
  intros f D a b c x continuity defined Hac Hcb low high.
  by_slope.
  - apply (near_between x a b); [ lra | ].
    intros.
    apply (continuous_integrable D f a b); auto; lra.
  - apply defined; lra.
  - destruct (continuous_extension D f a b) as (h & Hh & same); [ lra | assumption .. | ].
    rewrite <- same by lra.
    apply (is_derive_ext_loc (RInt h c)); [ | now apply integral_slope ].
    apply (near_between x a b); [ lra | ].
    intros.
    apply RInt_ext.
    intros.
    apply same.
    ordered_ends.
Qed.

(* The difference between g and the integral has slope 0. *)
Theorem axiom_fundamental_theorem : Claim.axiom_fundamental_theorem.
Proof.
  intros f D g D' a b H Cf defined Cg [ Db Da ] slopes.
  split; [ pose proof (axiom_integral_defined f D a b H Cf defined); tauto | ].
  destruct (continuous_extension D f a b) as (h & Hh & same); [ assumption .. | ].
  rewrite (RInt_ext _ h) by (intros; symmetry; apply same; ordered_ends).
  assert (RInt h a a = 0) as empty by apply (RInt_point a h).
  destruct H as [ H | <- ]; [ | lra ].
  destruct (mean_value D' (fun t => g t - RInt h a t) (fun _ => 0) a b) as (x & _ & mean); auto; [ | | lra ].
  - intros x Dx epsilon small.
    destruct (Cg x Dx (epsilon / 2)) as (delta & Hdelta & close); [ lra | ].
    assert (continuity_pt (RInt h a) x) as smooth.
    { apply continuity_pt_filterlim, (ex_derive_continuous (RInt h a)).
      eexists.
      now apply integral_slope. }
    destruct (proj1 (continuity_pt_locally _ _) smooth (mkposreal (epsilon / 2) ltac:(lra))) as [ [ eta Heta ] near ].
    exists (Rmin delta eta).
    split; [ now apply Rmin_pos | ].
    intros t Dt [ first second ]%Rmin_Rgt_l.
    specialize (close t Dt first).
    specialize (near t second).
    simpl in near.
    apply Rabs_def2 in close, near.
    apply Rabs_def1; lra.
  - intros t [ low high ].
    destruct (slopes t low high) as [ (near & slope%Derive_correct & _) value ].
    split; [ exact (locally_singleton _ _ near) | ].
    replace 0 with (f t - h t) by (rewrite same; lra).
    rewrite value in slope.
    exact (is_derive_minus _ _ _ _ _ slope (integral_slope h a t Hh)).
Qed.
