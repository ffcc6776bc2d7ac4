package io.github.flakeline;

import static io.github.flakeline.Support.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class PublicIdsTest {
  private static final String KEY = "k".repeat(32);

  @Test
  void aKeyOfBytesIsCopiedAndEqualsItsText() {
    byte[] key = KEY.getBytes(UTF_8);
    PublicIds orders = PublicIds.of("ord", key);
    Arrays.fill(key, (byte) 0);
    assertEquals("ord_70478m70cdw6qqr786hxc3kftw", orders.encode(175928847299117063L));
    assertEquals(-1, PublicIds.of("ord", KEY).decode(orders.encode(-1)));
  }

  @Test
  void noKeyIsWrittenEvenByAMapperThatReadsPrivateFields() throws Exception {
    var mapper = new ObjectMapper().setVisibility(PropertyAccessor.ALL, Visibility.ANY);
    assertEquals("\"PublicIds[prefix=ord]\"", mapper.writeValueAsString(PublicIds.of("ord", KEY)));
    var error = refused(ErrorCode.PUBLIC_KEYS_INVALID, () -> PublicIds.of("ord", "hunter2"));
    assertFalse(error.toString().contains("hunter2"));
  }
}
