package hivec.bridge;

/** A user's object that hivec holds by a handle. One thread at a time uses it. */
abstract class Instance {
  final UserClass userClass;

  Instance(UserClass userClass) {
    this.userClass = userClass;
  }

  /** Answers RELEASE, and the verbs of its kind. */
  abstract void serve(Verb verb, Input in, Output out) throws Exception;

  /** Adds what it was working on. */
  abstract void explain(Failure failure, Input in);
}
