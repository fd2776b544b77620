"""The user's own classifier: a weight vector, or a fitted scikit-learn model."""

from typing import Any

import numpy as np

from pacproofs.classifiers.classifier import Classifier
from pacproofs.classifiers.feature_space import FeatureSpace, feature_space
from pacproofs.errors import InputError
from pacproofs.tables.sample import Array, Sample, class_key

_MOST_CENTRES = 20_000


def is_model(classifier: object) -> bool:
    return hasattr(classifier, "fit")


def from_weights(weights: Any, space: FeatureSpace) -> Classifier:
    if space.kernel != "linear":
        raise InputError("weights describe a linear kernel's classifier; for another kernel, give a fitted SVC")
    try:
        vector = np.array(weights, dtype=float).ravel()
    except (ValueError, TypeError):
        raise InputError("the classifier must be a list of weights or a fitted scikit-learn model") from None
    if len(vector) != space.dimension:
        last = ", and the intercept last" if space.intercept else "; for a bias as well, add an intercept (--intercept)"
        raise InputError(f"got {len(vector)} weights, and need {space.dimension}: one for each feature{last}")
    return _usable(Classifier(space, vector[: space.inputs], float(vector[-1]) if space.intercept else 0.0))


def positive_class(model: Any) -> object:
    name = type(model).__name__
    if hasattr(model, "steps"):
        raise InputError(
            f"a {name} may learn a scaling or selection from the sample, which voids these bounds; fit its "
            "transformers on other rows, then certify its last step on the transformed sample"
        )
    if hasattr(model, "best_estimator_"):
        raise InputError(
            f"a {name} chose its model on a sample; certify its best_estimator_ on other rows, with unseen=True"
        )
    if not hasattr(model, "classes_"):
        raise InputError(f"this {name} is not a fitted classifier")
    if len(model.classes_) != 2:
        raise InputError(
            f"this {name} has {len(model.classes_)} classes, not two: {', '.join(map(str, model.classes_))}"
        )
    return model.classes_[1]


def from_model(model: Any, sample: Sample, unseen: bool) -> Classifier:
    name, inputs = type(model).__name__, sample.features.shape[1]
    if class_key(model.classes_[0]) != class_key(sample.classes[0]):
        raise InputError(f"this {name} has the classes {model.classes_.tolist()}, and y has {list(sample.classes)}")
    if getattr(model, "n_features_in_", inputs) != inputs:
        raise InputError(f"this {name} takes {model.n_features_in_} features, and X has {inputs}")
    kernel = getattr(model, "kernel", "linear")
    # The model's settings decide on the intercept: whether the fitted bias is zero depends on the sample.
    intercept = bool(getattr(model, "fit_intercept", True))
    if not hasattr(model, "coef_" if kernel == "linear" else "support_vectors_"):
        raise InputError(f"a {name} is not a hyperplane; give a linear model, or an SVC with a poly or rbf kernel")
    bias = float(np.ravel(model.intercept_)[0])
    if kernel == "linear":
        return _usable(Classifier(FeatureSpace(inputs, intercept=intercept), _dense(model.coef_).ravel(), bias))
    if kernel not in ("poly", "rbf"):
        raise InputError(f"the kernel must be linear, poly or rbf, and this {name} has {kernel!r}")
    if model.gamma == "scale" and not unseen:
        raise InputError(
            "gamma='scale' learns the kernel from the sample, which voids these bounds; fix gamma in advance, "
            "or certify on other rows with unseen=True"
        )
    gamma = model._gamma if isinstance(model.gamma, str) else model.gamma
    shape = {"degree": model.degree, "coef0": model.coef0} if kernel == "poly" else {}
    centres = _dense(model.support_vectors_)
    if len(centres) > _MOST_CENTRES:
        raise InputError(f"the limit is {_MOST_CENTRES:,} support vectors, and this {name} has {len(centres):,}")
    space = feature_space(inputs, kernel, intercept, gamma=gamma, **shape)
    return _usable(Classifier(space, _dense(model.dual_coef_).ravel(), bias, centres))


def _dense(values: Any) -> Array:
    return np.array(values.toarray() if hasattr(values, "toarray") else values, dtype=float)


def _usable(classifier: Classifier) -> Classifier:
    parameters = np.append(classifier.weights, classifier.bias)
    if not np.isfinite(parameters).all() or not parameters.any():
        raise InputError("the classifier's weights must be finite, and not all zero")
    if classifier.bias and not classifier.space.intercept:
        raise InputError("this model has a bias although fit_intercept is off")
    return classifier
