"""An order service whose IDs are a BIGINT in MySQL and a string in JSON.

    pip install fastapi uvicorn sqlalchemy pymysql prometheus-client  # and Flakeline
    DATABASE_URL=mysql+pymysql://app:password@localhost/shop uvicorn orders:app
    curl localhost:8000/orders --json '{"item": "tea"}'

Any number of these, and of the Spring Boot service beside it, can share the database, which is also
the store of their generators. For requests that are safe to retry, see ../../http/payments.py.
"""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, HTTPException
from flakeline import IdGenerator
from flakeline.prometheus import Collector
from flakeline.pydantic import Id
from prometheus_client import REGISTRY, make_asgi_app
from pydantic import BaseModel, Field
from sqlalchemy import BigInteger, String, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

engine = create_engine(os.environ["DATABASE_URL"], pool_pre_ping=True)
ids = IdGenerator.open("twitter", store=os.environ["DATABASE_URL"])
REGISTRY.register(Collector(orders=ids))


class Base(DeclarativeBase):
    pass


class Order(Base):
    __tablename__ = "orders"

    id: Mapped[int] = mapped_column(BigInteger, primary_key=True, default=ids.next)
    item: Mapped[str] = mapped_column(String(255))


class NewOrder(BaseModel):
    item: str = Field(min_length=1, max_length=255)


class Reply(BaseModel):
    id: Id
    item: str


@asynccontextmanager
async def lifespan(_: FastAPI) -> AsyncIterator[None]:
    Base.metadata.create_all(engine)
    async with ids:  # Frees the slot on SIGTERM.
        yield


app = FastAPI(lifespan=lifespan)
app.mount("/metrics", make_asgi_app())


@app.post("/orders", status_code=201, response_model=Reply)
def place(new: NewOrder) -> Order:
    order = Order(item=new.item)
    with Session(engine, expire_on_commit=False) as session, session.begin():
        session.add(order)
    return order


@app.get("/orders/{id}", response_model=Reply)
def find(id: Id) -> Order:
    with Session(engine) as session:
        if order := session.get(Order, id):
            return order
    raise HTTPException(404)
