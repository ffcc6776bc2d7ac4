package orders;

import io.github.flakeline.hibernate.GeneratedId;
import io.github.flakeline.jackson.JsonId;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "orders")
public class Order {
  @Id @GeneratedId @JsonId public Long id;

  @Column(nullable = false)
  public String item;
}
