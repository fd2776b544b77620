(* Induction, sums, powers and slopes, in the form that the statements use them. *)
From Coq Require Export Classical_Prop Reals ZArith Lia Lra Psatz.
From Coquelicot Require Export Coquelicot.
From PacProofs Require Export Vocabulary.
Global Open Scope R_scope.

Ltac conjuncts := repeat match goal with |- _ /\ _ => split end.

(* Closes the routine conditions of definedness, and leaves the other conjuncts. *)
Ltac routine :=
  repeat match goal with |- _ /\ _ => split | |- forall _, _ => intro end;
  try solve [ assumption | left; lia | lia | lra ].

Ltac push_IZR := repeat (rewrite plus_IZR || rewrite minus_IZR || rewrite mult_IZR).
Ltac as_reals := match goal with |- ?a = ?b => change (@eq R a b) end.

(* Closed under products, quotients and powers. *)
Ltac positive :=
  solve [ assumption | lra | apply exp_pos
        | apply Rmult_lt_0_compat; positive | apply Rinv_0_lt_compat; positive
        | apply powerRZ_lt; positive | apply pow_lt; positive | apply sqrt_lt_R0; positive
        | apply Rplus_lt_0_compat; positive ].
Ltac nonzero := solve [ lra | apply Rgt_not_eq; unfold Rgt; positive ].
Ltac nonnegative :=
  solve [ assumption | lra | apply pow2_ge_0 | apply sqrt_pos
        | apply Rmult_le_pos; nonnegative | apply pow_le; nonnegative | apply Rlt_le; positive ].
Ltac by_field := field; conjuncts; nonzero.

Lemma le_by_gap a b gap : b - a = gap -> 0 <= gap -> a <= b.
Proof. lra. Qed.

Lemma induction_from (a : Z) (P : Z -> Prop) :
  P a -> (forall k, (a <= k)%Z -> P k -> P (k + 1)%Z) -> forall k, (a <= k)%Z -> P k.
Proof.
  intros base step.
  apply Z.le_ind; [ intros x y ->; reflexivity | exact base | exact step ].
Qed.

Ltac induct k H := pattern k; revert k H; apply induction_from; [ | intros k H IH ].

Lemma combine_last op empty f a b : (a <= b + 1)%Z ->
  combine_from op empty f a (Z.to_nat (b + 1 - a + 1))
  = op (combine_from op empty f a (Z.to_nat (b - a + 1))) (f (b + 1)%Z).
Proof.
  intros.
  replace (Z.to_nat (b + 1 - a + 1)) with (S (Z.to_nat (b - a + 1))) by lia.
  simpl.
  do 2 f_equal.
  lia.
Qed.

Lemma sum_last f a b : (a <= b + 1)%Z -> sum_of f a (b + 1) = sum_of f a b + f (b + 1)%Z.
Proof. apply combine_last. Qed.

Lemma product_last f a b : (a <= b + 1)%Z -> product_of f a (b + 1) = product_of f a b * f (b + 1)%Z.
Proof. apply combine_last. Qed.

Lemma sum_empty f a b : (b < a)%Z -> sum_of f a b = 0.
Proof.
  intros.
  unfold sum_of.
  replace (Z.to_nat _) with O by lia.
  reflexivity.
Qed.

Lemma product_empty f a b : (b < a)%Z -> product_of f a b = 1.
Proof.
  intros.
  unfold product_of.
  replace (Z.to_nat _) with O by lia.
  reflexivity.
Qed.

Lemma sum_induction a (P : Z -> Prop) :
  (forall b, (b < a)%Z -> P b) -> (forall b, (a <= b + 1)%Z -> P b -> P (b + 1)%Z) -> forall b, P b.
Proof.
  intros empty step b.
  destruct (Z_lt_le_dec b a); [ auto | ].
  apply (induction_from (a - 1)); intros; [ apply empty | apply step | ]; auto; lia.
Qed.

Lemma sum_single f a : sum_of f a a = f a.
Proof.
  unfold sum_of.
  rewrite Z.sub_diag.
  simpl.
  now rewrite Z.add_0_r, Rplus_0_l.
Qed.

Lemma sum_split f a b c : (a <= b + 1)%Z -> (b <= c)%Z -> sum_of f a c = sum_of f a b + sum_of f (b + 1) c.
Proof.
  intros Hb Hc.
  induct c Hc.
  - rewrite (sum_empty f (b + 1)) by lia.
    ring.
  - rewrite !sum_last, IH by lia.
    ring.
Qed.

Lemma sum_linear p q f g h a b : (forall i, (a <= i <= b)%Z -> h i = p * f i + q * g i) ->
  sum_of h a b = p * sum_of f a b + q * sum_of g a b.
Proof.
  pattern b.
  apply (sum_induction a); clear b.
  - intros.
    rewrite !sum_empty by lia.
    ring.
  - intros b Hb IH H.
    rewrite !sum_last, IH, H by (intros; try apply H; lia).
    ring.
Qed.

Lemma sum_scale p f h a b : (forall i, (a <= i <= b)%Z -> h i = p * f i) -> sum_of h a b = p * sum_of f a b.
Proof.
  intros H.
  rewrite (sum_linear p 0 f f); [ ring | intros; rewrite H by lia; ring ].
Qed.

Lemma sum_same f g a b : (forall i, (a <= i <= b)%Z -> g i = f i) -> sum_of g a b = sum_of f a b.
Proof.
  intros H.
  rewrite (sum_scale 1 f); [ ring | intros; rewrite H by lia; ring ].
Qed.

Lemma sum_add f g a b : sum_of (fun i => f i + g i) a b = sum_of f a b + sum_of g a b.
Proof. rewrite (sum_linear 1 1 f g); intros; ring. Qed.

Lemma sum_zero f a b : (forall i, (a <= i <= b)%Z -> f i = 0) -> sum_of f a b = 0.
Proof.
  intros H.
  rewrite (sum_scale 0 f); [ ring | intros; rewrite H by lia; ring ].
Qed.

Lemma sum_nonnegative f a b : (forall i, (a <= i <= b)%Z -> 0 <= f i) -> 0 <= sum_of f a b.
Proof.
  pattern b.
  apply (sum_induction a); clear b.
  - intros.
    rewrite sum_empty by lia.
    lra.
  - intros b Hb IH H.
    rewrite sum_last by lia.
    apply Rplus_le_le_0_compat; [ apply IH; intros | ]; apply H; lia.
Qed.

Lemma sum_monotone f g a b : (forall i, (a <= i <= b)%Z -> f i <= g i) -> sum_of f a b <= sum_of g a b.
Proof.
  intros H.
  apply le_by_gap with (sum_of (fun i => g i - f i) a b).
  - rewrite (sum_linear 1 (-1) g f (fun i => g i - f i)); intros; ring.
  - apply sum_nonnegative.
    intros i Hi.
    specialize (H i Hi).
    lra.
Qed.

Lemma product_positive f a b : (forall i, (a <= i <= b)%Z -> 0 < f i) -> 0 < product_of f a b.
Proof.
  pattern b.
  apply (sum_induction a); clear b.
  - intros.
    rewrite product_empty by lia.
    lra.
  - intros b Hb IH H.
    rewrite product_last by lia.
    apply Rmult_lt_0_compat; [ apply IH; intros | ]; apply H; lia.
Qed.

Lemma power_nat x n : (0 <= n)%Z -> powerRZ x n = x ^ Z.to_nat n.
Proof.
  intros.
  rewrite pow_powerRZ.
  f_equal.
  lia.
Qed.

Lemma power_add x a b : (0 <= a)%Z -> (0 <= b)%Z -> powerRZ x (a + b) = powerRZ x a * powerRZ x b.
Proof.
  intros.
  rewrite !power_nat, Z2Nat.inj_add by lia.
  apply pow_add.
Qed.

Lemma power_next x n : (0 <= n)%Z -> powerRZ x (n + 1) = powerRZ x n * x.
Proof.
  intros.
  rewrite power_add by lia.
  simpl.
  ring.
Qed.

Lemma power_mult x y n : (0 <= n)%Z -> powerRZ (x * y) n = powerRZ x n * powerRZ y n.
Proof.
  intros.
  rewrite !power_nat by lia.
  apply Rpow_mult_distr.
Qed.

Lemma power_double x n : (0 <= n)%Z -> powerRZ x (2 * n) = powerRZ (x * x) n.
Proof.
  intros.
  rewrite power_mult, <- power_add by lia.
  f_equal.
  lia.
Qed.

Lemma power_nonnegative x n : (0 <= n)%Z -> 0 <= x -> 0 <= powerRZ x n.
Proof.
  intros.
  rewrite power_nat by lia.
  now apply pow_le.
Qed.

Lemma power_monotone x y n : (0 <= n)%Z -> 0 <= x <= y -> powerRZ x n <= powerRZ y n.
Proof.
  intros.
  rewrite !power_nat by lia.
  now apply pow_incr.
Qed.

Lemma power_at_most_one x n : (0 <= n)%Z -> 0 <= x <= 1 -> powerRZ x n <= 1.
Proof.
  intros.
  rewrite <- (powerRZ_R1 n).
  now apply power_monotone.
Qed.

Lemma ln_power x n : (0 <= n)%Z -> 0 < x -> ln (powerRZ x n) = IZR n * ln x.
Proof.
  intros.
  rewrite power_nat, ln_pow, INR_IZR_INZ, Z2Nat.id; auto.
Qed.

(* auto_derive wants the variable last. *)
Definition power (n : Z) (x : R) : R := powerRZ x n.

Lemma power_slope n x : (0 <= n)%Z -> is_derive (power (n + 1)) x ((IZR n + 1) * powerRZ x n).
Proof.
  intros.
  apply is_derive_ext with (fun t => t ^ S (Z.to_nat n)).
  - intros.
    unfold power.
    rewrite power_nat by lia.
    f_equal.
    lia.
  - evar_last.
    { apply is_derive_pow, (is_derive_id (K := R_AbsRing)). }
    rewrite S_INR, INR_IZR_INZ, Z2Nat.id, power_nat by lia.
    unfold one.
    simpl.
    ring.
Qed.

(* After auto_derive: uses the slopes of the functions that it does not know. *)
Ltac slopes known :=
  auto_derive;
  [ conjuncts; try exact I; try solve [ eexists; known ]
  | repeat match goal with
      |- context [ Derive ?f ?x ] => erewrite (is_derive_unique f x) by known
    end; try as_reals ].

Lemma rising (f : R -> R) a b :
  a <= b -> (forall x, a <= x <= b -> exists d, is_derive f x d /\ 0 <= d) -> f a <= f b.
Proof.
  intros [ less | -> ] H; [ | lra ].
  destruct (MVT_cor2 f (Derive f) a b less) as (x & mean & inside).
  - intros x Hx.
    destruct (H x Hx) as (d & slope & _).
    apply is_derive_Reals, Derive_correct.
    now exists d.
  - destruct (H x) as (d & slope & sign); [ lra | ].
    rewrite (is_derive_unique _ _ _ slope) in mean.
    nra.
Qed.

Lemma integral_slope (h : R -> R) c (x : R) : (forall t, continuous h t) -> is_derive (RInt h c) x (h x).
Proof.
  intros H.
  apply (is_derive_RInt h _ c); [ | apply H ].
  apply filter_forall.
  intros t.
  now apply (RInt_correct h), (ex_RInt_continuous h).
Qed.

Lemma near_between (x a b : R) (P : R -> Prop) : a < x < b -> (forall t, a < t < b -> P t) -> locally x P.
Proof.
  intros [ low high ] H.
  apply (locally_interval P x a b); simpl; auto.
Qed.

Lemma indicator_true (P : Prop) : P -> indicator P = 1.
Proof.
  intros.
  unfold indicator.
  rewrite (is_lub_Rbar_unique _ 1); [ reflexivity | split ].
  - intros x [ -> | [ _ -> ] ]; simpl; lra.
  - intros b bound.
    apply bound.
    auto.
Qed.

Lemma indicator_false (P : Prop) : ~ P -> indicator P = 0.
Proof.
  intros.
  unfold indicator.
  rewrite (is_lub_Rbar_unique _ 0); [ reflexivity | split ].
  - intros x [ -> | [ ] ]; simpl; [ lra | tauto ].
  - intros b bound.
    apply bound.
    auto.
Qed.

Lemma indicator_cases (P : Prop) : P /\ indicator P = 1 \/ ~ P /\ indicator P = 0.
Proof. destruct (classic P); [ left | right ]; auto using indicator_true, indicator_false. Qed.

(* One case for each value of each indicator in the goal. *)
Ltac indicators :=
  repeat match goal with |- context [ indicator ?P ] => destruct (indicator_cases P) as [ [ ? -> ] | [ ? -> ] ] end.

Lemma indicator_range P : 0 <= indicator P <= 1.
Proof. indicators; lra. Qed.
