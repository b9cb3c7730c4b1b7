package hivec.bridge;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;

/** A class that a request names, in a session. */
final class UserClass {
  final SessionView session;
  final Class<?> type;

  UserClass(SessionView session, String name) throws ClassNotFoundException {
    this.session = session;
    type = Class.forName(name, false, session.loader);
  }

  Object newInstance() throws ReflectiveOperationException {
    return construct(type);
  }

  static <T> T construct(Class<T> type) throws ReflectiveOperationException {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0 && !Modifier.isAbstract(type.getModifiers())) {
        constructor.setAccessible(true);
        return type.cast(constructor.newInstance());
      }
    }
    throw new Failure.Refusal(Failure.Kind.NOT_A_FUNCTION,
        "cannot be made, since " + type.getName()
            + " is abstract or has no constructor without parameters");
  }
}
