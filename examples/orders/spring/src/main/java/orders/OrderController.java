package orders;

import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderController {
  record NewOrder(String item) {}

  private final OrderRepository orders;

  OrderController(OrderRepository orders) {
    this.orders = orders;
  }

  @PostMapping("/orders")
  ResponseEntity<Order> place(@RequestBody NewOrder body) {
    if (body.item() == null || body.item().isEmpty() || body.item().length() > 255) {
      return ResponseEntity.status(422).build();
    }
    var order = new Order();
    order.item = body.item();
    return ResponseEntity.status(HttpStatus.CREATED).body(orders.save(order));
  }

  @GetMapping("/orders/{id}")
  ResponseEntity<Order> find(@PathVariable long id) {
    return ResponseEntity.of(orders.findById(id));
  }
}
